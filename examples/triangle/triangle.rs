//! Triangle.cpp in Rust, with no LLVM. It writes vertex.dxil and pixel.dxil.

use dxilgen::build::{Builder, ResourceId, SampleOptions, Slot, ValueId, USAGE_READ_ONLY};
use dxilgen::spec::enums::{ComponentType::F32, ResourceKind, ShaderKind};
use dxilgen::spec::OpCode;

const NONE: ValueId = ValueId::NONE;
/// What the vertex shader hands to the pixel shader.
const VARYINGS: [(&str, u32); 3] = [("SV_Position", 4), ("NORMAL", 3), ("TEXCOORD", 2)];

fn declare_scene(b: &Builder) -> ResourceId {
    let fields = [
        b.field("Transform", b.matrix_layout(F32, 4, 4, true)),
        b.field("ToLight", b.vector_layout(F32, 3)),
        b.field("Ambient", b.vector_layout(F32, 1)),
    ];
    b.constant_buffer("Scene", b.buffer_layout("Scene", &fields), Slot::default())
}

fn read_input(b: &Builder, (semantic, count): (&str, u32)) -> ValueId {
    b.load_element(b.input(semantic, 0, F32, count), NONE, NONE)
}

fn build_vertex_shader() -> Result<Vec<u8>, dxilgen::Error> {
    let b = Builder::new(ShaderKind::Vertex, (6, 0));
    let scene = declare_scene(&b);
    b.entry("main");
    let place = read_input(&b, ("POSITION", 4));
    let project = |row| b.op(OpCode::Dot4, &[b.member(scene, "Transform[]", &[b.i32(row)]), place], &[]);
    let out = [b.group(&[0, 1, 2, 3].map(project)), read_input(&b, VARYINGS[1]), read_input(&b, VARYINGS[2])];
    for ((semantic, count), value) in VARYINGS.into_iter().zip(out) {
        b.store_element(b.output(semantic, 0, F32, count), value, NONE, NONE);
    }
    b.finish(0)
}

fn build_pixel_shader() -> Result<Vec<u8>, dxilgen::Error> {
    let b = Builder::new(ShaderKind::Pixel, (6, 0));
    let scene = declare_scene(&b);
    let albedo = b.texture("Albedo", ResourceKind::Texture2D, F32, 4, Slot::default(), USAGE_READ_ONLY, 0);
    let nearest = b.sampler("Nearest", Slot::default(), false);
    b.entry("main");
    let [_, normal, uv] = VARYINGS.map(|varying| read_input(&b, varying));

    let facing = b.op_Saturate(b.op(OpCode::Dot3, &[normal, b.member(scene, "ToLight", &[])], &[]));
    let light = b.add(facing, b.member(scene, "Ambient", &[]));
    let color = b.mul(b.sample(albedo, nearest, uv, SampleOptions::default()), light);
    b.store_element(b.output("SV_Target", 0, F32, 4), color, NONE, NONE);
    b.finish(0)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    std::fs::write("vertex.dxil", build_vertex_shader()?)?;
    Ok(std::fs::write("pixel.dxil", build_pixel_shader()?)?)
}
