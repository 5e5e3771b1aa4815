#pragma once

// All that most games need.

#include <tickwork/app/app.hpp>
#include <tickwork/assets/map.hpp>
#include <tickwork/core/version.hpp>
#include <tickwork/game/loop.hpp>
#include <tickwork/game/replay.hpp>
#include <tickwork/input/mapper.hpp>
#include <tickwork/kit/depth.hpp>
#include <tickwork/kit/kit.hpp>
#include <tickwork/kit/particles.hpp>
#include <tickwork/render/draw_list.hpp>
#include <tickwork/ui/ui.hpp>
#include <tickwork/world/drawing.hpp>
