//! The operations, enumerations and other facts of DXIL, Direct3D 12's shader format, as constant tables.
//!
//! ```
//! use dxil_spec::{Operation, Overload, OverloadKind};
//!
//! let sin = Operation::from_name("Sin").unwrap();
//! let name = sin.function_name(&[Overload::Scalar(OverloadKind::F32)]).unwrap();
//! assert_eq!(name.to_string(), "dx.op.unary.f32");
//! ```
//!
//! Operations with [`Flag::Experimental`] may change or go in any release.

#![no_std]
#![forbid(unsafe_code)]

include!("dxil_ops.rs");
