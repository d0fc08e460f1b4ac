// The renderer. An entity is drawn when it has a TileChunk, a Sprite, a shape, a Mesh2D or a Text.
#pragma once

#include <tecs/gfx/camera.h>
#include <tecs/gfx/draw.h>
#include <tecs/gfx/drawable.h>
#include <tecs/gfx/host.h>
#include <tecs/gfx/image.h>
#include <tecs/gfx/light.h>
#include <tecs/gfx/material.h>
#include <tecs/gfx/mesh.h>
#include <tecs/gfx/pipeline.h>
#include <tecs/gfx/sheet.h>
#include <tecs/gfx/text.h>
#include <tecs/gfx/tiles.h>
