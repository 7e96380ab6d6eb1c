//! Builds a whole shader or library.
//!
//! A wrong call is an error that [`Builder::finish`] gives. What it returns may be passed to any other call, which then
//! does nothing. Enumerations are the numbers of [`spec::enums`](crate::spec::enums). A `component` is a
//! `ComponentType`, and with a `count` of 1 to 4 it is a scalar or a vector.
//!
//! ```
//! use dxilgen::{build::Builder, spec::enums::ShaderKind};
//!
//! let b = Builder::new(ShaderKind::Compute, (6, 0));
//! b.entry("main");
//! b.op_Sin(b.i32(1));
//! assert!(b.finish(0).unwrap_err().to_string().contains("Sin"));
//! ```

use crate::output::{Output, Raw};
use crate::spec::OpCode;
use crate::Error;
use std::ffi::{c_char, c_int, CString};

/// A `dxilgen_builder`.
#[repr(C)]
struct RawBuilder([u8; 0]);

extern "C" {
    fn dxilgen_builder_create(stage: u32, major: u32, minor: u32, has_native_16bit: c_int) -> *mut RawBuilder;
    fn dxilgen_builder_free(builder: *mut RawBuilder);
    fn dxilgen_build_finish(builder: *mut RawBuilder, flags: u32) -> *mut Raw;
}

/// Its methods take `&self`, so that calls can nest. It can move between threads, but they cannot share it.
pub struct Builder(*mut RawBuilder);

unsafe impl Send for Builder {}

struct Texts {
    pointers: Vec<*const c_char>,
    _owned: Vec<CString>,
}

impl Builder {
    /// `stage` is a `ShaderKind`, and `model` is such as `(6, 6)`.
    pub fn new(stage: u32, model: (u32, u32)) -> Builder {
        Builder(unsafe { dxilgen_builder_create(stage, model.0, model.1, 0) })
    }

    /// The same, where 16-bit types have 16 bits and not a minimum precision.
    pub fn with_native_16bit(stage: u32, model: (u32, u32)) -> Builder {
        Builder(unsafe { dxilgen_builder_create(stage, model.0, model.1, 1) })
    }

    /// Drops what is unused, computes what follows from the code, verifies, and gives a signed container. The flags are
    /// [`STRIP_DEBUG`], [`STRIP_REFLECTION`], [`STRIP_ROOT_SIGNATURE`] and [`KEEP_UNUSED`].
    pub fn finish(self, flags: u32) -> Result<Vec<u8>, Error> {
        Ok(unsafe { Output::take(dxilgen_build_finish(self.0, flags)) }?.bytes().to_vec())
    }

    fn text(&self, text: &str) -> CString {
        CString::new(text).unwrap_or_else(|_| {
            self.report(&format!("the text {text:?} holds a null character"));
            CString::default()
        })
    }

    fn texts(&self, all: &[&str]) -> Texts {
        let owned: Vec<_> = all.iter().map(|text| self.text(text)).collect();
        Texts { pointers: owned.iter().map(|text| text.as_ptr()).collect(), _owned: owned }
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        unsafe { dxilgen_builder_free(self.0) }
    }
}

macro_rules! id {
    ($(#[$comment:meta])* $name:ident) => {
        /// Names something that one builder has made.
        $(#[$comment])*
        #[derive(Clone, Copy, Debug, Default)]
        #[repr(C)]
        pub struct $name(u32);

        impl $name {
            pub const NONE: Self = Self(0);
        }
    };
}

include!("generated/builder.rs");
include!(concat!(env!("OUT_DIR"), "/dxilgen/Generated/dxil_builder.rs"));
