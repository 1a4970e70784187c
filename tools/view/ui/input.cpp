#include "ui/input.hpp"

#include <imgui.h>

#include <array>
#include <utility>

namespace pinhole::view {
namespace {

/// Those that edit text.
constexpr std::array<std::pair<Key, decltype(ImGuiKey_Tab)>, 14> editing_keys{{{Key::left, ImGuiKey_LeftArrow},
                                                                               {Key::right, ImGuiKey_RightArrow},
                                                                               {Key::home, ImGuiKey_Home},
                                                                               {Key::end, ImGuiKey_End},
                                                                               {Key::enter, ImGuiKey_Enter},
                                                                               {Key::escape, ImGuiKey_Escape},
                                                                               {Key::tab, ImGuiKey_Tab},
                                                                               {Key::backspace, ImGuiKey_Backspace},
                                                                               {Key::erase, ImGuiKey_Delete},
                                                                               {Key{'a'}, ImGuiKey_A},
                                                                               {Key{'c'}, ImGuiKey_C},
                                                                               {Key{'v'}, ImGuiKey_V},
                                                                               {Key{'x'}, ImGuiKey_X},
                                                                               {Key{'z'}, ImGuiKey_Z}}};

#if IMGUI_VERSION_NUM >= 18900

void map_keys(ImGuiIO& io) { io.ConfigInputTrickleEventQueue = false; }

void set_key(ImGuiIO& io, Key key, bool down) {
    for (const auto& known : editing_keys) {
        if (known.first == key) io.AddKeyEvent(known.second, down);
    }
}

void set_modifiers(ImGuiIO& io, const Modifiers& modifiers) {
    io.AddKeyEvent(ImGuiMod_Shift, modifiers.shift);
    io.AddKeyEvent(ImGuiMod_Ctrl, modifiers.control);
}

#else

void map_keys(ImGuiIO& io) {
    for (const auto& known : editing_keys) io.KeyMap[known.second] = static_cast<int>(known.first);
}

void set_key(ImGuiIO& io, Key key, bool down) { io.KeysDown[static_cast<int>(key)] = down; }

void set_modifiers(ImGuiIO& io, const Modifiers& modifiers) {
    io.KeyShift = modifiers.shift;
    io.KeyCtrl = modifiers.control;
}

#endif

}  // namespace

void set_up_input() { map_keys(ImGui::GetIO()); }

void pass_on(const Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    std::visit(Cases{[&](const Modifiers& modifiers) { set_modifiers(io, modifiers); },
                     [&](const KeyPress& press) { set_key(io, press.key, true); },
                     [&](const KeyRelease& release) { set_key(io, release.key, false); },
                     [&](const Typed& typed) { io.AddInputCharactersUTF8(typed.text.c_str()); },
                     [&](const PointerMove& move) { io.MousePos = ImVec2(move.to.x, move.to.y); },
                     [&](const ButtonPress& press) { io.MouseDown[static_cast<int>(press.button)] = true; },
                     [&](const ButtonRelease& release) { io.MouseDown[static_cast<int>(release.button)] = false; },
                     [&](const Wheel& wheel) { io.MouseWheel += static_cast<float>(wheel.notches); },
                     [&](const Drop&) {}, [&](const FocusLost&) { set_modifiers(io, {}); }},
               event);
}

}  // namespace pinhole::view
