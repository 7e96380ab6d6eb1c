//! Changes compiled shaders, as `dxil-edit` does. Each result is verified and signed.

use crate::output::{Output, Raw};
use crate::{Diagnostic, Error};
use std::ffi::{c_char, c_void, CString};
use std::ptr::null;

/// Removes reflection: the names and types of resources.
pub const STRIP_REFLECTION: u32 = 1 << 1;
pub const STRIP_ROOT_SIGNATURE: u32 = 1 << 2;
pub const STRIP_DEBUG: u32 = 1 << 12;
pub const STRIP_PRIVATE: u32 = 1 << 13;
/// Removes the resources that no code uses.
pub const REMOVE_UNUSED: u32 = 1 << 14;

/// Where a resource goes.
#[derive(Clone, Copy, Debug)]
pub struct Rebinding<'a> {
    /// Its name, or its first register, as in `t0,space1`.
    pub resource: &'a str,
    pub first_register: u32,
    pub space: u32,
}

/// The value of a member of a constant buffer.
#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    /// Such as `1, 0.5, 0`.
    Text(&'a str),
    /// The member as the buffer would hold it.
    Bytes(&'a [u8]),
}

#[repr(C)]
struct RawRebinding(*const c_char, u32, u32);
#[repr(C)]
struct RawValue(*const c_char, *const c_char, *const u8, usize);

extern "C" {
    fn dxilgen_rebind(input: *const u8, size: usize, flags: u32, moves: *const RawRebinding, count: usize) -> *mut Raw;
    fn dxilgen_open(input: *const u8, size: usize, flags: u32) -> *mut Raw;
    fn dxilgen_specialize_opened(opened: *const Raw, flags: u32, values: *const RawValue, count: usize) -> *mut Raw;
    fn dxilgen_strip(input: *const u8, size: usize, flags: u32) -> *mut Raw;
    fn dxilgen_set_root_signature(input: *const u8, size: usize, flags: u32, root: *const c_void, n: usize) -> *mut Raw;
    fn dxilgen_sign(input: *const u8, size: usize, flags: u32) -> *mut Raw;
    fn dxilgen_extract(input: *const u8, size: usize, flags: u32, part: *const c_char) -> *mut Raw;
}

/// Keeps the strings of one call alive.
#[derive(Default)]
struct Strings(Vec<CString>);

impl Strings {
    fn add(&mut self, text: &str) -> Result<*const c_char, Error> {
        let message = format!("{text:?} holds a null character");
        let problem = || Diagnostic { is_error: true, identifier: "argument".into(), message, ..Default::default() };
        self.0.push(CString::new(text).map_err(|_| Error { diagnostics: vec![problem()] })?);
        Ok(self.0[self.0.len() - 1].as_ptr())
    }
}

unsafe fn take_bytes(raw: *mut Raw) -> Result<Vec<u8>, Error> {
    Ok(Output::take(raw)?.bytes().to_vec())
}

/// Moves resources to other registers, all at once. `flags` are any of this module's constants, here and below.
pub fn rebind(shader: &[u8], moves: &[Rebinding], flags: u32) -> Result<Vec<u8>, Error> {
    let mut strings = Strings::default();
    let convert = |each: &Rebinding| Ok(RawRebinding(strings.add(each.resource)?, each.first_register, each.space));
    let raw = moves.iter().map(convert).collect::<Result<Vec<_>, Error>>()?;
    unsafe { take_bytes(dxilgen_rebind(shader.as_ptr(), shader.len(), flags, raw.as_ptr(), raw.len())) }
}

/// Makes constants of members such as `Scene.count` or `b0+16:f32`, and folds them.
pub fn specialize(shader: &[u8], values: &[(&str, Value)], flags: u32) -> Result<Vec<u8>, Error> {
    OpenShader::new(shader)?.specialize(values, flags)
}

/// A shader that is read once, and that any number of threads may specialise at the same time.
pub struct OpenShader(Output);

impl OpenShader {
    pub fn new(shader: &[u8]) -> Result<OpenShader, Error> {
        unsafe { Output::take(dxilgen_open(shader.as_ptr(), shader.len(), 0)) }.map(OpenShader)
    }

    pub fn specialize(&self, values: &[(&str, Value)], flags: u32) -> Result<Vec<u8>, Error> {
        let mut strings = Strings::default();
        let convert = |&(member, value): &(&str, Value)| {
            Ok(match value {
                Value::Text(text) => RawValue(strings.add(member)?, strings.add(text)?, null(), 0),
                Value::Bytes(bytes) => RawValue(strings.add(member)?, null(), bytes.as_ptr(), bytes.len()),
            })
        };
        let raw = values.iter().map(convert).collect::<Result<Vec<_>, Error>>()?;
        unsafe { take_bytes(dxilgen_specialize_opened(self.0.raw(), flags, raw.as_ptr(), raw.len())) }
    }
}

/// Removes what the flags name.
pub fn strip(shader: &[u8], flags: u32) -> Result<Vec<u8>, Error> {
    unsafe { take_bytes(dxilgen_strip(shader.as_ptr(), shader.len(), flags)) }
}

/// `root` is a container that has a root signature, the bytes of an `RTS0` part, or HLSL's text.
pub fn set_root_signature(shader: &[u8], root: &[u8]) -> Result<Vec<u8>, Error> {
    unsafe { take_bytes(dxilgen_set_root_signature(shader.as_ptr(), shader.len(), 0, root.as_ptr().cast(), root.len())) }
}

/// Verifies a container and writes its hash, even if the old one is stale.
pub fn sign(shader: &[u8]) -> Result<Vec<u8>, Error> {
    unsafe { take_bytes(dxilgen_sign(shader.as_ptr(), shader.len(), 0)) }
}

/// The bytes of one part, such as `RTS0`.
pub fn extract(shader: &[u8], part: &str) -> Result<Vec<u8>, Error> {
    let mut strings = Strings::default();
    unsafe { take_bytes(dxilgen_extract(shader.as_ptr(), shader.len(), 0, strings.add(part)?)) }
}
