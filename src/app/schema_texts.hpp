#pragma once

// The parts of the specs' schemas that no field description covers. json_schemas.cpp adds the rest, and the
// definitions that these refer to but do not hold.

#include <string_view>

namespace tw::detail {

inline constexpr std::string_view color_schema = R"({
  "type": ["string", "array"], "examples": ["#ffffff", "tomato"],
  "items": {"type": "integer", "minimum": 0, "maximum": 255}, "minItems": 3, "maxItems": 4
})";

inline constexpr std::string_view recipe_schema = R"({
  "title": "Tickwork recipe", "type": "object", "additionalProperties": false,
  "properties": {
    "$schema": {"type": "string"},
    "extends": {"$ref": "#/definitions/name"},
    "components": {"$ref": "#/definitions/components"},
    "children": {"type": "array", "items": {"$ref": "#"}}
  },
  "definitions": {
    "pair": {"type": ["array", "object"], "items": {"type": "number"}, "minItems": 2, "maxItems": 2},
    "points": {"type": "array", "items": {"$ref": "#/definitions/pair"}, "minItems": 2},
    "shape": {
      "type": ["object", "null"], "additionalProperties": false, "minProperties": 1, "maxProperties": 1,
      "properties": {
        "circle": {"type": "number", "exclusiveMinimum": 0, "description": "Its radius."},
        "box": {"$ref": "#/definitions/pair"},
        "keep_inside": {"$ref": "#/definitions/pair"},
        "polygon": {"$ref": "#/definitions/points"},
        "polyline": {"$ref": "#/definitions/points"}
      }
    }
  }
})";

inline constexpr std::string_view sprite_schema = R"({
  "title": "Tickwork sprite", "type": "object", "additionalProperties": false,
  "oneOf": [{"required": ["image"]}, {"required": ["aseprite"]}],
  "properties": {
    "$schema": {"type": "string"},
    "image": {"type": "string", "description": "A grid of frames, from this file's folder."},
    "aseprite": {"type": "string", "description": "Aseprite's JSON export, from this file's folder."},
    "frame_size": {"$ref": "#/definitions/pair"},
    "frame_count": {"type": "integer", "minimum": 1},
    "margin": {"$ref": "#/definitions/pair"},
    "spacing": {"$ref": "#/definitions/pair"},
    "pivot": {"$ref": "#/definitions/pair"},
    "fps": {"type": "number", "exclusiveMinimum": 0, "default": 10},
    "default": {"type": "string", "description": "The animation to show when none is named."},
    "animations": {"type": "object", "additionalProperties": {"$ref": "#/definitions/animation"}}
  },
  "definitions": {
    "pair": {"type": ["array", "object", "number"], "items": {"type": "number"}, "minItems": 2, "maxItems": 2},
    "frame": {"type": "integer", "minimum": 0},
    "animation": {
      "type": "object", "additionalProperties": false,
      "properties": {
        "frames": {"type": "array", "items": {"$ref": "#/definitions/frame"}, "minItems": 1},
        "from": {"$ref": "#/definitions/frame"},
        "to": {"$ref": "#/definitions/frame"},
        "fps": {"type": "number", "exclusiveMinimum": 0},
        "durations": {"type": "array", "items": {"type": "number"}, "description": "Seconds for each frame."},
        "direction": {"enum": ["forward", "reverse", "pingpong", "pingpong_reverse"]},
        "repeat": {"type": "integer", "minimum": 0, "description": "Passes to play; 0 loops."}
      }
    }
  }
})";

inline constexpr std::string_view character_schema = R"({
  "title": "Tickwork character", "type": "object", "additionalProperties": false, "required": ["states"],
  "properties": {
    "$schema": {"type": "string"},
    "faces": {"enum": ["front", "right", "left"], "description": "It is mirrored when it faces the other way."},
    "flags": {"type": "array", "items": {"type": "string"}, "description": "State flags of the game's own."},
    "states": {
      "type": "array",
      "items": {
        "type": "object", "additionalProperties": false, "required": ["sprite"],
        "properties": {
          "when": {"$ref": "#/definitions/flags"},
          "sprite": {"$ref": "#/definitions/sprite"},
          "flip_x": {"type": "boolean"},
          "flip_y": {"type": "boolean"}
        }
      }
    }
  }
})";

inline constexpr std::string_view controls_schema = R"({
  "title": "Tickwork controls", "type": "object", "additionalProperties": false,
  "properties": {
    "$schema": {"type": "string"},
    "dead_zone": {"type": "number", "minimum": 0, "maximum": 1},
    "actions": {"$ref": "#/definitions/actions"},
    "players": {"type": "array", "items": {"$ref": "#/definitions/actions"}}
  },
  "definitions": {
    "any_of_these": {
      "anyOf": [{"$ref": "#/definitions/control"},
                {"type": ["array", "null"], "items": {"$ref": "#/definitions/control"}}]
    },
    "directions": {
      "type": "object", "additionalProperties": {"$ref": "#/definitions/any_of_these"},
      "propertyNames": {"enum": ["left", "right", "up", "down", "negative", "positive"]}
    },
    "actions": {
      "type": "object",
      "additionalProperties": {
        "anyOf": [{"$ref": "#/definitions/any_of_these"}, {"$ref": "#/definitions/directions"}]
      }
    }
  }
})";

inline constexpr std::string_view sound_schema = R"({
  "title": "Tickwork sound", "type": "object", "additionalProperties": false,
  "properties": {
    "$schema": {"type": "string"},
    "file": {"type": "string", "description": "A recording, from this file's folder."},
    "tempo": {"type": "number"},
    "notes": {"$ref": "#/definitions/notes"},
    "tracks": {"type": "array", "items": {"$ref": "#/definitions/track"}}
  },
  "definitions": {"notes": {"type": ["string", "array"], "items": {"type": "string"}}}
})";

inline constexpr std::string_view emitter_schema = R"({
  "title": "Tickwork emitter", "type": "object", "additionalProperties": false,
  "properties": {"$schema": {"type": "string"}}
})";

inline constexpr std::string_view game_schema = R"({
  "title": "Tickwork game", "type": "object", "additionalProperties": false,
  "properties": {
    "$schema": {"type": "string"},
    "world": {"$ref": "#/definitions/world"},
    "flags": {"type": "array", "items": {"type": "string"}, "description": "State flags of the game's own."},
    "layers": {"type": "array", "items": {"type": "string"}, "description": "Collision layers of its own."},
    "variables": {"type": "object"},
    "controls": {"$ref": "#/definitions/controls"},
    "scenes": {"type": "object", "additionalProperties": {"$ref": "#/definitions/scene"}}
  },
  "definitions": {
    "world": {
      "type": "object", "additionalProperties": false,
      "properties": {
        "map": {"$ref": "#/definitions/map"},
        "physics": {"type": "string", "examples": ["arcade", "predictive", "null"]},
        "partitioner": {"type": "string", "examples": ["grid", "bsp"]},
        "gravity": {"type": ["array", "object"], "items": {"type": "number"}, "minItems": 2, "maxItems": 2},
        "tick_rate": {"type": "number", "minimum": 1, "default": 60},
        "max_entities": {"type": "integer", "minimum": 1, "default": 4096},
        "seed": {"type": "integer"},
        "limits": {"type": "object", "additionalProperties": {"type": "integer", "minimum": 1}}
      }
    },
    "scene": {
      "type": ["object", "string"], "additionalProperties": false,
      "properties": {
        "map": {"$ref": "#/definitions/map"},
        "spawn": {"type": "array", "items": {"$ref": "#/definitions/recipe"}},
        "music": {"type": "string"},
        "overlay": {"type": "boolean"},
        "background": {"$ref": "#/definitions/color"},
        "world": {"$ref": "#/definitions/world"}
      }
    }
  }
})";

}  // namespace tw::detail
