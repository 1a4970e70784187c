// What FBX and Collada hold beyond a still mesh.
#if PINHOLE_ASSIMP

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "fixtures.hpp"
#include "geometry/vector.hpp"
#include "pose/posed_part.hpp"

namespace pinhole::test {
namespace {

/// A text FBX. Its triangles are the first three corners of a unit square.
struct Fbx : Folder {
    std::string objects, links;

    static std::string property(const char* name, const char* type, const char* value) {
        return fmt::format("P: \"{}\", \"{}\", \"\", \"A\",{}\n", name, type, value);
    }
    static std::string array(const char* name, const std::vector<double>& values) {
        return fmt::format("{}: *{} {{\na: {:.15g}\n}}\n", name, values.size(), fmt::join(values, ","));
    }
    static std::string layer(const char* kind, const std::string& body, const char* mapping = "ByPolygonVertex",
                             const char* reference = "Direct") {
        return fmt::format(
            "LayerElement{0}: 0 {{\nMappingInformationType: \"{2}\"\nReferenceInformationType: "
            "\"{3}\"\n{1}}}\n"
            "Layer: 0 {{\nLayerElement: {{\nType: \"LayerElement{0}\"\nTypedIndex: 0\n}}\n}}\n",
            kind, body, mapping, reference);
    }

    void add(const char* kind, int id, const std::string& name, const char* type, const std::string& body, int parent) {
        objects += fmt::format("{}: {}, \"{}\", \"{}\" {{\n{}}}\n", kind, id, name, type, body);
        if (parent >= 0) links += fmt::format("C: \"OO\",{},{}\n", id, parent);
    }
    void link(int from, int to, const char* name) { links += fmt::format("C: \"OP\",{},{}, \"{}\"\n", from, to, name); }

    void node(int id, const std::string& properties, int parent = 0) {
        add("Model", id, fmt::format("Model::n{}", id), "Mesh", "Version: 232\nProperties70: {\n" + properties + "}\n",
            parent);
    }
    /// The geometry's id is one more, and the material's two.
    void triangle(int id, const std::string& properties, int parent = 0, const std::string& layers = "") {
        node(id, properties, parent);
        add("Geometry", id + 1, "Geometry::g", "Mesh",
            array("Vertices", {0, 0, 0, 1, 0, 0, 1, 1, 0}) + array("PolygonVertexIndex", {0, 1, -3}) + layers, id);
    }
    void material(int node, const std::string& properties) {
        add("Material", node + 2, "Material::paint", "",
            "ShadingModel: \"phong\"\nProperties70: {\n" + properties + "}\n", node);
    }
    void texture(int id, int material, const char* name, const char* use) {
        save_png(four_colors(), *this / name);
        add("Texture", id, "Texture::t", "", fmt::format("RelativeFilename: \"{}\"\n", name), -1);
        link(id, material, use);
    }
    /// One number goes from 0 to `end` in two seconds.
    void animate(int target, const char* name, const char* part, double end) {
        add("AnimationStack", 900, "AnimStack::Wave", "", "", -1);
        add("AnimationLayer", 901, "AnimLayer::l", "", "", 900);
        add("AnimationCurveNode", 902, "AnimCurveNode::c", "", "", 901);
        add("AnimationCurve", 903, "AnimCurve::", "",
            array("KeyTime", {0, 92372316000}) + array("KeyValueFloat", {0, end}), -1);
        link(902, target, name);
        link(903, 902, part);
    }

    Model model() {
        return load(
            "m.fbx",
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {\n"
            "P: \"TimeMode\", \"enum\", \"\", \"\",6\n}\n}\nObjects: {\n" +
                objects + "}\nConnections: {\n" + links + "}\n");
    }
};

std::string corners_at(Model model, double time) {
    for (Part& part : model.parts) settle_part(part, model.rig, pose(model.rig, 0, time));
    return corners_of(model);
}

}  // namespace

TEST_CASE_FIXTURE(Fbx, "an FBX's geometric transform moves the node's mesh, and not its children") {
    triangle(10, property("GeometricTranslation", "Vector3D", "0,3,0") + property("PreRotation", "Vector3D", "0,0,90"));
    triangle(20, property("Lcl Translation", "Lcl Translation", "5,0,0"), 10);
    const Model read = model();
    CHECK(corners_of(read) == "-3 0 0, -3 1 0, -4 1 0; 0 5 0, 0 6 0, -1 6 0");
    REQUIRE(read.rig.data().nodes.size() == 3);
    CHECK(read.rig.data().nodes[2].name == "n20");
}

TEST_CASE_FIXTURE(Fbx, "a hidden FBX node hides its children, unless they say otherwise") {
    triangle(10, property("Visibility", "Visibility", "0"));
    triangle(20, "", 10);
    CHECK(model().parts.at(1).visible);
    CHECK_SAYS(report.warnings.at(0), "hides all of its meshes");
    triangle(30, property("Visibility Inheritance", "Visibility Inheritance", "0"), 10);
    const Model read = model();
    CHECK((!read.parts.at(0).visible && !read.parts.at(1).visible && read.parts.at(2).visible));
}

TEST_CASE_FIXTURE(Fbx, "an FBX's materials have maps and factors") {
    triangle(10, "", 0,
             layer("UV", array("UV", {0, 0, 1, 0, 1, 1})) +
                 layer("Material", array("Materials", {0}), "AllSame", "IndexToDirect"));
    material(10, property("DiffuseColor", "Color", "1,0,0") + property("TransparencyFactor", "Number", "0.25") +
                     property("EmissiveColor", "Color", "0,1,0") + property("EmissiveFactor", "Number", "2") +
                     property("Maya|metallic", "Float", "0.5") + property("ShininessExponent", "Number", "4"));
    Material read = model().parts.at(0).material;
    CHECK(read.name == "paint");
    CHECK(read.opacity == 0.75F);
    CHECK((read.emission == Color{0, 1, 0} && read.emission_strength == 2));
    CHECK(read.metallic == 0.5F);
    CHECK(read.roughness == doctest::Approx(0.8));

    texture(50, 12, "normal.png", "NormalMap");
    texture(51, 12, "gloss.png", "ShininessExponent");
    texture(52, 12, "ao.png", "Maya|TEX_ao_map");
    texture(53, 12, "unused.png", "VectorDisplacementColor");
    read = model().parts.at(0).material;
    CHECK((read.normal_texture && read.metallic_roughness_texture && read.occlusion_texture));
    CHECK(report.files.size() == 5);
}

TEST_CASE_FIXTURE(Fbx, "a set of colors that is all black is not drawn") {
    triangle(10, "", 0, layer("Color", array("Colors", {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1})));
    CHECK(model().parts.at(0).mesh.data().colors.empty());
    triangle(20, "", 0, layer("Color", array("Colors", {1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1})));
    CHECK(model().parts.at(0).mesh.data().colors.size() == 3);
}

TEST_CASE_FIXTURE(Fbx, "an FBX node turns about its pivot, after its pre-rotation") {
    Vec3 wanted{};
    SUBCASE("a pivot") {
        triangle(10, property("RotationPivot", "Vector3D", "1,0,0"));
        wanted = {1, 0, 0};
    }
    SUBCASE("a pre-rotation") {
        triangle(10, property("PreRotation", "Vector3D", "0,0,90") +
                         property("Lcl Translation", "Lcl Translation", "0,0,3"));
        wanted = {-std::sqrt(0.5), std::sqrt(0.5), 3};
    }
    animate(10, "Lcl Rotation", "d|Z", 90);
    const Model read = model();
    CHECK(read.rig.data().animations.at(read.rig.find_animation("Wave")).seconds() == doctest::Approx(2));
    const Transform posed = pose(read.rig, 0, 1).transforms.at(read.parts.at(0).node.value());
    CHECK(length(transform_point(posed, {1, 0, 0}) - wanted) < 1e-5);
    CHECK(length(posed.x - (wanted.z == 0 ? Vec3{std::sqrt(0.5), std::sqrt(0.5), 0} : wanted - Vec3{0, 0, 3})) < 1e-5);
}

TEST_CASE_FIXTURE(Fbx, "an FBX's skin follows its joints, and a vertex with none stays") {
    node(5, property("Lcl Translation", "Lcl Translation", "3,0,0"));
    triangle(10, property("Lcl Translation", "Lcl Translation", "4,0,0"), 5);
    node(20, property("Lcl Translation", "Lcl Translation", "0,0,1"));
    const std::vector<double> identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    std::vector<double> moved = identity;
    moved[12] = 7;
    add("Deformer", 30, "Deformer::s", "Skin", "", 11);
    add("Deformer", 31, "SubDeformer::c", "Cluster",
        array("Indexes", {2}) + array("Weights", {1}) + array("Transform", moved) + array("TransformLink", identity),
        30);
    links += "C: \"OO\",20,31\n";
    animate(20, "Lcl Translation", "d|Y", -6);
    const Model read = model();
    CHECK(corners_of(read) == "7 0 0, 8 0 0, 8 1 1");
    CHECK(corners_at(read, 1) == "7 0 0, 8 0 0, 8 -2 1");
}

TEST_CASE_FIXTURE(Fbx, "an FBX's blend shapes rest at nothing, and play") {
    triangle(10, "");
    add("Deformer", 30, "Deformer::b", "BlendShape", "", 11);
    add("Deformer", 31, "SubDeformer::c", "BlendShapeChannel", "", 30);
    add("Geometry", 32, "Geometry::s", "Shape",
        array("Indexes", {2}) + array("Vertices", {0, -6, 0}) + array("Normals", {0, 0, 0}), 31);
    animate(31, "DeformPercent", "d|DeformPercent", 100);
    const Model read = model();
    CHECK(corners_of(read) == "0 0 0, 1 0 0, 1 1 0");
    CHECK(corners_at(read, 1) == "0 0 0, 1 0 0, 1 -2 0");
}

}  // namespace pinhole::test

#endif
