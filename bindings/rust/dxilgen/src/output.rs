//! Owns what a function of the library gives.

use crate::{Ref, Text};
use std::ffi::c_int;
use std::fmt;
use std::ops::Deref;
use std::ptr::NonNull;

/// A `dxilgen_result`.
#[repr(C)]
pub(crate) struct Raw([u8; 0]);

#[repr(C)]
struct RawDiagnostic {
    is_error: c_int,
    identifier: Text,
    message: Text,
    function: Text,
    file: Text,
    line: u32,
    column: u32,
    rule: Text,
    instruction: Text,
}

extern "C" {
    fn dxilgen_result_ok(result: *const Raw) -> c_int;
    fn dxilgen_result_data(result: *const Raw) -> *const u8;
    fn dxilgen_result_size(result: *const Raw) -> usize;
    fn dxilgen_result_diagnostic(result: *const Raw, index: usize) -> *const RawDiagnostic;
    fn dxilgen_result_free(result: *mut Raw);
}

/// An error or a warning. A string that is unknown is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    pub is_error: bool,
    /// Such as `out-of-bounds`.
    pub identifier: String,
    pub message: String,
    pub function: String,
    /// The validator's rule, such as `Instr.TextureOffset`.
    pub rule: String,
    pub instruction: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.function.is_empty() {
            write!(out, "in function '{}': ", self.function)?;
        }
        out.write_str(&self.message)
    }
}

/// The reasons for a refusal. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    pub diagnostics: Vec<Diagnostic>,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let errors = self.diagnostics.iter().filter(|each| each.is_error);
        out.write_str(&errors.map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Error {}

pub(crate) struct Output(*mut Raw);

// A result never changes, and belongs to no thread.
unsafe impl Send for Output {}
unsafe impl Sync for Output {}

impl Output {
    /// `raw` must be a result that nothing else owns.
    pub(crate) unsafe fn take(raw: *mut Raw) -> Result<Output, Error> {
        let output = Output(raw);
        match dxilgen_result_ok(raw) {
            0 => Err(Error { diagnostics: output.diagnostics() }),
            _ => Ok(output),
        }
    }

    pub(crate) fn diagnostics(&self) -> Vec<Diagnostic> {
        let all = (0..).map_while(|index| unsafe { dxilgen_result_diagnostic(self.0, index).as_ref() });
        all.map(|raw| Diagnostic {
            is_error: raw.is_error != 0,
            identifier: raw.identifier.to_string(),
            message: raw.message.to_string(),
            function: raw.function.to_string(),
            rule: raw.rule.to_string(),
            instruction: raw.instruction.to_string(),
        })
        .collect()
    }

    pub(crate) fn raw(&self) -> *const Raw {
        self.0
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        unsafe { std::slice::from_raw_parts(dxilgen_result_data(self.0), dxilgen_result_size(self.0)) }
    }

    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(self.bytes()).into_owned()
    }

    /// `get` must give a struct that lives as long as the result.
    pub(crate) unsafe fn own<T>(self, get: unsafe extern "C" fn(*const Raw) -> *const T) -> Owned<T> {
        let root = NonNull::new(get(self.0).cast_mut()).expect("a result with no error has its struct");
        Owned { root: Ref(root), output: self }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        unsafe { dxilgen_result_free(self.0) }
    }
}

/// A struct of the library's, with all that it refers to.
pub struct Owned<T> {
    root: Ref<T>,
    output: Output,
}

impl<T> Owned<T> {
    /// Damage to the container that did not keep it from being read.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.output.diagnostics()
    }
}

impl<T> Deref for Owned<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.root
    }
}

impl<T: fmt::Debug> fmt::Debug for Owned<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.root.fmt(out)
    }
}
