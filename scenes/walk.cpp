// The window of the game in walk.hpp. Given a file's name, it saves the first frame there instead.
#include "walk.hpp"

#include <SDL.h>

#include <chrono>
#include <cstdio>
#include <string_view>
#include <thread>

static void play(walk::Game& game, pinhole::Renderer& renderer) {
    SDL_Window* window =
        SDL_CreateWindow("Pinhole walk", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, walk::width, walk::height, 0);
    if (window == nullptr) throw pinhole::Error(SDL_GetError());
    // Pinhole draws straight into the pixels that SDL blits.
    SDL_Surface* canvas = SDL_CreateRGBSurfaceWithFormat(0, walk::width, walk::height, 32, SDL_PIXELFORMAT_RGB888);
    if (canvas == nullptr) throw pinhole::Error(SDL_GetError());
    const pinhole::ImageView pixels{canvas->pixels, canvas->w, canvas->h, canvas->pitch, pinhole::ChannelOrder::bgra};
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    const auto axis = [&](SDL_Scancode less, SDL_Scancode more) {
        return static_cast<double>(keys[more] - keys[less]);
    };

    for (auto before = std::chrono::steady_clock::now();;) {
        walk::Input input;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT || keys[SDL_SCANCODE_ESCAPE] != 0) return;
            input.clicked = input.clicked || event.type == SDL_MOUSEBUTTONDOWN;
        }
        input.forward = axis(SDL_SCANCODE_S, SDL_SCANCODE_W) + axis(SDL_SCANCODE_DOWN, SDL_SCANCODE_UP);
        input.right = axis(SDL_SCANCODE_A, SDL_SCANCODE_D);
        input.turn = axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT);
        SDL_GetMouseState(&input.mouse_x, &input.mouse_y);

        const auto now = std::chrono::steady_clock::now();
        game.update(renderer, input, std::chrono::duration<double>(now - before).count());
        renderer.render(game.scene, pixels, game.time);
        SDL_BlitSurface(canvas, nullptr, SDL_GetWindowSurface(window), nullptr);
        if (SDL_UpdateWindowSurface(window) != 0) throw pinhole::Error(SDL_GetError());
        std::this_thread::sleep_until(now + std::chrono::microseconds(16'600));
        before = now;
    }
}

int main(int count, char** arguments) try {
    if (count > 2 || (count == 2 && arguments[1][0] == '-')) throw pinhole::Error("usage: pinhole-walk [OUT.png]");
    walk::Game game(SCENES_FOLDER);
    pinhole::Renderer renderer;
    game.update(renderer, {}, 0);
    if (count == 2) {
        pinhole::save_png(renderer.render(game.scene), arguments[1]);
        return 0;
    }
    if (SDL_Init(SDL_INIT_VIDEO) != 0) throw pinhole::Error(SDL_GetError());
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (driver == "offscreen" || driver == "dummy") throw pinhole::Error("there is no display to open a window on");
    if (driver == "x11") SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");  // or SDL blits through OpenGL
    play(game, renderer);
    SDL_Quit();
    return 0;
} catch (const pinhole::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
