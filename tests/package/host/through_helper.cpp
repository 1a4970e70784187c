// Reads a model of a format for which the library has to find its helper program.
#include <pinhole/io.hpp>

int main(int count, char** arguments) {
    return count == 2 && pinhole::load_model(arguments[1]).parts.at(0).mesh.counts().triangles == 1 ? 0 : 1;
}
