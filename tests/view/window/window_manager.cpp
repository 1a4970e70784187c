#include "window_manager.hpp"

#include <memory>
#include <stdexcept>

#include <X11/Xatom.h>
#include <X11/Xlib.h>

namespace pinhole::view {
namespace {

std::unique_ptr<Display, int (*)(Display*)> connect_to(const std::string& name) {
    Display* display = XOpenDisplay(name.c_str());
    if (display == nullptr) throw std::runtime_error("cannot open the display " + name);
    return {display, XCloseDisplay};
}

}  // namespace

void ask_to_close(const std::string& display, unsigned long window) {
    const auto server = connect_to(display);
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = window;
    event.xclient.message_type = XInternAtom(server.get(), "WM_PROTOCOLS", False);
    event.xclient.format = 32;
    event.xclient.data.l[0] = static_cast<long>(XInternAtom(server.get(), "WM_DELETE_WINDOW", False));
    XSendEvent(server.get(), window, False, NoEventMask, &event);
}

void set_resources(const std::string& display, const std::string& text) {
    const auto server = connect_to(display);
    XChangeProperty(server.get(), DefaultRootWindow(server.get()), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
}

}  // namespace pinhole::view
