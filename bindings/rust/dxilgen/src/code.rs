//! A shader's code, to be read.

use crate::reflection::VersionPair;
use crate::{Array, List, Ref, Text};

include!("generated/code.rs");
