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
    "extends": {"$ref": "#/definitions/name", "description": "The recipe that it starts from."},
    "components": {
      "$ref": "#/definitions/components",
      "description": "Their fields, by name. Null takes one away."
    },
    "children": {"type": "array", "items": {"$ref": "#"}, "description": "Recipes to spawn as its children."}
  },
  "definitions": {
    "pair": {"type": ["array", "object"], "items": {"type": "number"}, "minItems": 2, "maxItems": 2},
    "points": {"type": "array", "items": {"$ref": "#/definitions/pair"}, "minItems": 2},
    "shape": {
      "type": ["object", "null"], "additionalProperties": false, "minProperties": 1, "maxProperties": 1,
      "properties": {
        "circle": {"type": "number", "exclusiveMinimum": 0, "description": "Its radius."},
        "box": {"$ref": "#/definitions/pair", "description": "Its whole width and height, centred."},
        "keep_inside": {"$ref": "#/definitions/pair", "description": "The size of four walls that face inward."},
        "polygon": {"$ref": "#/definitions/points", "description": "Its corners, in either order."},
        "polyline": {"$ref": "#/definitions/points", "description": "Its points. It is solid from both sides."}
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
    "frame_size": {"$ref": "#/definitions/pair", "description": "By default the whole image."},
    "frame_count": {"type": "integer", "minimum": 1, "description": "By default all that fit."},
    "margin": {"$ref": "#/definitions/pair", "description": "Pixels before the first frame."},
    "spacing": {"$ref": "#/definitions/pair", "description": "Pixels between frames."},
    "pivot": {"$ref": "#/definitions/pair", "description": "From a frame's top left; by default its centre."},
    "fps": {"type": "number", "exclusiveMinimum": 0, "default": 10, "description": "Frames a second."},
    "default": {"type": "string", "description": "The animation of its bare name; by default the earliest."},
    "animations": {
      "type": "object", "additionalProperties": {"$ref": "#/definitions/animation"},
      "description": "By name; by default one of every frame."
    }
  },
  "definitions": {
    "pair": {"type": ["array", "object", "number"], "items": {"type": "number"}, "minItems": 2, "maxItems": 2},
    "frame": {"type": "integer", "minimum": 0},
    "animation": {
      "type": "object", "additionalProperties": false,
      "properties": {
        "frames": {
          "type": "array", "items": {"$ref": "#/definitions/frame"}, "minItems": 1,
          "description": "Numbered from 0, row by row. By default all."
        },
        "from": {"$ref": "#/definitions/frame", "description": "Instead of frames: the first."},
        "to": {"$ref": "#/definitions/frame", "description": "The last, which is included."},
        "fps": {"type": "number", "exclusiveMinimum": 0, "description": "By default the sheet's."},
        "durations": {"type": "array", "items": {"type": "number"}, "description": "Seconds for each frame."},
        "direction": {
          "enum": ["forward", "reverse", "pingpong", "pingpong_reverse"],
          "default": "forward", "description": "A ping-pong shows its ends once."
        },
        "repeat": {"type": "integer", "minimum": 0, "default": 0, "description": "Passes to play; 0 loops."}
      }
    }
  }
})";

inline constexpr std::string_view character_schema = R"({
  "title": "Tickwork character", "type": "object", "additionalProperties": false, "required": ["states"],
  "properties": {
    "$schema": {"type": "string"},
    "faces": {"enum": ["front", "right", "left"], "default": "front", "description": "Which way the art looks."},
    "flags": {"type": "array", "items": {"type": "string"}, "description": "State flags of the game's own."},
    "states": {
      "description": "What it shows, and when.",
      "type": "array",
      "items": {
        "type": "object", "additionalProperties": false, "required": ["sprite"],
        "properties": {
          "when": {"$ref": "#/definitions/flags", "description": "The state flags that must all be set."},
          "sprite": {"$ref": "#/definitions/sprite", "description": "What it shows."},
          "flip_x": {"type": "boolean", "description": "Mirrors it left to right."},
          "flip_y": {"type": "boolean", "description": "Mirrors it top to bottom."}
        }
      }
    }
  }
})";

inline constexpr std::string_view controls_schema = R"({
  "title": "Tickwork controls", "type": "object", "additionalProperties": false,
  "properties": {
    "$schema": {"type": "string"},
    "dead_zone": {
      "type": "number", "minimum": 0, "maximum": 0.9, "default": 0.2,
      "description": "The part of a stick's travel that does nothing."
    },
    "actions": {"$ref": "#/definitions/actions", "description": "The controls of each action, by name."},
    "players": {
      "type": "array", "items": {"$ref": "#/definitions/actions"},
      "description": "The same for each player alone."
    }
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
    "tempo": {"type": "number", "description": "Quarter notes a minute."},
    "notes": {"$ref": "#/definitions/notes", "description": "Those of a tune of one track."},
    "tracks": {
      "type": "array", "items": {"$ref": "#/definitions/track"},
      "description": "Patches with notes, played together."
    }
  },
  "definitions": {"notes": {"type": ["string", "array"], "items": {"type": "string"}}}
})";

inline constexpr std::string_view emitter_schema = R"({
  "title": "Tickwork emitter", "type": "object", "additionalProperties": false,
  "properties": {"$schema": {"type": "string"}}
})";

inline constexpr std::string_view mesh_schema = R"({
  "title": "Tickwork mesh", "type": "object", "additionalProperties": false, "required": ["points", "lines"],
  "properties": {
    "$schema": {"type": "string"},
    "points": {
      "type": "array", "items": {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 3},
      "description": "Each is x, y and z."
    },
    "lines": {
      "type": "array", "items": {"type": "array", "items": {"type": "integer", "minimum": 0}, "minItems": 2},
      "description": "Each goes through two points or more, by their numbers from 0."
    }
  }
})";

inline constexpr std::string_view font_schema = R"({
  "title": "Tickwork font", "type": "object", "additionalProperties": false,
  "oneOf": [{"required": ["file"]}, {"required": ["image", "cell"]}],
  "properties": {
    "$schema": {"type": "string"},
    "file": {"type": "string", "description": "A TrueType, OpenType or BMFont file, or default."},
    "image": {"type": "string", "description": "Instead of file: a grid of glyphs. Draw them white to tint them."},
    "cell": {"$ref": "#/definitions/pair", "description": "The size of one glyph of the grid."},
    "characters": {"type": "string", "description": "The grid's, row by row; by default ASCII from the space on."},
    "proportional": {"type": "boolean", "default": false, "description": "Trims the grid's glyphs to their ink."},
    "baseline": {
      "type": "integer", "minimum": 0, "maximum": 4096,
      "description": "From the top of a cell, for lining up with fallbacks; by default its bottom."
    },
    "size": {
      "type": "number", "minimum": 1, "maximum": 4096,
      "description": "When none is asked for; by default 16 for TrueType, and a bitmap's own."
    },
    "smooth": {
      "type": "boolean",
      "description": "False gives hard edges; a smooth bitmap scales by any factor. By default only TrueType is."
    },
    "fallbacks": {
      "type": "array", "items": {"type": "string"},
      "description": "Files to search, in order, for the characters that it lacks."
    }
  },
  "definitions": {
    "pair": {"type": ["array", "object", "number"], "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}
  }
})";

inline constexpr std::string_view game_schema = R"({
  "title": "Tickwork game", "type": "object", "additionalProperties": false,
  "properties": {
    "$schema": {"type": "string"},
    "world": {"$ref": "#/definitions/world", "description": "The options of every scene."},
    "flags": {"type": "array", "items": {"type": "string"}, "description": "State flags of the game's own."},
    "layers": {"type": "array", "items": {"type": "string"}, "description": "Collision layers of its own."},
    "variables": {"type": "object", "description": "As they begin: numbers, true or false, texts and vectors."},
    "controls": {"$ref": "#/definitions/controls", "description": "Laid over the stock actions."},
    "scenes": {
      "type": "object", "additionalProperties": {"$ref": "#/definitions/scene"},
      "description": "By name: a scene, or a map's name."
    }
  },
  "definitions": {
    "world": {
      "type": "object", "additionalProperties": false,
      "properties": {
        "map": {"$ref": "#/definitions/map", "description": "A map for the first world."},
        "physics": {
          "type": "string", "examples": ["arcade", "predictive", "null"],
          "default": "arcade", "description": "The backend."
        },
        "partitioner": {
          "type": "string", "examples": ["grid", "bsp"],
          "default": "grid", "description": "It never changes the result."
        },
        "gravity": {
          "type": ["array", "object"], "items": {"type": "number"}, "minItems": 2, "maxItems": 2,
          "description": "Pixels a second squared."
        },
        "tick_rate": {"type": "number", "minimum": 1, "default": 60, "description": "Ticks a second."},
        "max_entities": {
          "type": "integer", "minimum": 1, "default": 2048,
          "description": "The other limits follow it."
        },
        "seed": {"type": "integer", "default": 0, "description": "Of its random numbers."},
        "limits": {
          "type": "object", "additionalProperties": {"type": "integer", "minimum": 1},
          "description": "The room in each pool, by name."
        }
      }
    },
    "scene": {
      "type": ["object", "string"], "additionalProperties": false,
      "properties": {
        "map": {"$ref": "#/definitions/map", "description": "Its objects are spawned."},
        "spawn": {
          "type": "array", "items": {"$ref": "#/definitions/recipe"},
          "description": "Recipes to spawn after the map's objects."
        },
        "music": {"type": "string", "description": "Replaces the map's; empty is silence."},
        "overlay": {"type": "boolean", "description": "The scene under it stays visible."},
        "background": {"$ref": "#/definitions/color", "description": "For an overlay it may be translucent."},
        "world": {"$ref": "#/definitions/world", "description": "Laid over the game's, apart from tick_rate."}
      }
    }
  }
})";

}  // namespace tw::detail
