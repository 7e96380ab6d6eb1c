//! Checks, reflects, disassembles, [edits](edit) and [builds](build) DXIL, Direct3D 12's shader format.
//!
//! Each function here takes a container or DXIL's own bitcode, and is safe on any bytes.
//!
//! ```
//! let refusal = dxilgen::check(b"DXBC").unwrap_err();
//! assert_eq!(refusal.diagnostics[0].identifier, "damaged");
//! ```

pub mod build;
pub mod code;
pub mod edit;
mod output;
pub mod reflection;
mod views;

/// The operations, enumerations and other facts of DXIL. They are those of the crate `dxil-spec`.
pub mod spec {
    include!(concat!(env!("OUT_DIR"), "/dxilgen/Generated/dxil_ops.rs"));
}

use output::{Output, Raw};
use std::ffi::{c_char, c_void};

pub use output::{Diagnostic, Error, Owned};
pub use views::{Array, List, Ref, Text};

const JSON: u32 = 1 << 8;
const NO_TEXT: u32 = 1 << 11;

extern "C" {
    fn dxilgen_check(input: *const c_void, size: usize, flags: u32) -> *mut Raw;
    fn dxilgen_reflect(input: *const c_void, size: usize, flags: u32) -> *mut Raw;
    fn dxilgen_disassemble(input: *const c_void, size: usize, flags: u32, part: *const c_char) -> *mut Raw;
    fn dxilgen_read_code(input: *const c_void, size: usize, flags: u32) -> *mut Raw;
    fn dxilgen_result_shader(result: *const Raw) -> *const reflection::Shader;
    fn dxilgen_result_module(result: *const Raw) -> *const code::Module;
}

/// Validates a shader by the rules of Microsoft's validator, and gives its warnings.
pub fn check(shader: &[u8]) -> Result<Vec<Diagnostic>, Error> {
    Ok(unsafe { Output::take(dxilgen_check(shader.as_ptr().cast(), shader.len(), 0)) }?.diagnostics())
}

/// Gives a shader's entry points, signatures, resources, features and root signature.
pub fn reflect(shader: &[u8]) -> Result<Owned<reflection::Shader>, Error> {
    unsafe {
        Ok(Output::take(dxilgen_reflect(shader.as_ptr().cast(), shader.len(), NO_TEXT))?.own(dxilgen_result_shader))
    }
}

/// Gives the same as JSON.
pub fn reflect_json(shader: &[u8]) -> Result<String, Error> {
    Ok(unsafe { Output::take(dxilgen_reflect(shader.as_ptr().cast(), shader.len(), JSON)) }?.text())
}

/// Gives a shader's functions, blocks and instructions.
pub fn read_code(shader: &[u8]) -> Result<Owned<code::Module>, Error> {
    unsafe { Ok(Output::take(dxilgen_read_code(shader.as_ptr().cast(), shader.len(), 0))?.own(dxilgen_result_module)) }
}

/// A part of a container that holds a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Dxil,
    Ildb,
    Stat,
}

/// Gives LLVM 3.7's text, as DXC prints it. With no part, it takes the first of `ILDB`, `DXIL` and `STAT` that is there.
pub fn disassemble(shader: &[u8], part: Option<Part>) -> Result<String, Error> {
    let name = part.map_or("\0", |part| ["DXIL\0", "ILDB\0", "STAT\0"][part as usize]).as_ptr().cast();
    Ok(unsafe { Output::take(dxilgen_disassemble(shader.as_ptr().cast(), shader.len(), 0, name)) }?.text())
}
