//! A shader's reflection: all that a program needs to make a pipeline of it.
//!
//! Where a comment names an enumeration, its values are in [`spec::enums`](crate::spec::enums). Sizes are in bytes.

use crate::{Array, List, Ref, Text};

/// A number that is absent, or has no bound.
pub const NONE: u32 = u32::MAX;

include!("generated/reflection.rs");
