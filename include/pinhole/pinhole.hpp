// All of Pinhole.
#pragma once

#include "pinhole/animation.hpp"
#include "pinhole/compare.hpp"
#include "pinhole/explain.hpp"
#include "pinhole/golden.hpp"
#include "pinhole/io.hpp"
#include "pinhole/render.hpp"
#include "pinhole/scene.hpp"
#include "pinhole/shapes.hpp"
#include "pinhole/vectors.hpp"
