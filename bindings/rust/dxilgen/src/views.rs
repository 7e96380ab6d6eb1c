//! The pointers within the library's structs.
//!
//! None can be made or copied here. So each is only ever borrowed from an [`Owned`](crate::Owned), which keeps its
//! target alive and unchanged.

use std::ffi::{c_char, CStr};
use std::fmt;
use std::ops::Deref;
use std::ptr::NonNull;

/// A string.
#[repr(transparent)]
pub struct Text(NonNull<c_char>);

/// A reference.
#[repr(transparent)]
pub struct Ref<T>(pub(crate) NonNull<T>);

/// A slice.
#[repr(C)]
pub struct Array<T> {
    first: Option<NonNull<T>>,
    count: usize,
}

/// A slice of references.
pub type List<T> = Array<Ref<T>>;

unsafe impl Send for Text {}
unsafe impl Sync for Text {}
unsafe impl<T: Sync> Send for Ref<T> {}
unsafe impl<T: Sync> Sync for Ref<T> {}
unsafe impl<T: Sync> Send for Array<T> {}
unsafe impl<T: Sync> Sync for Array<T> {}

impl Deref for Text {
    type Target = str;
    fn deref(&self) -> &str {
        unsafe { CStr::from_ptr(self.0.as_ptr()) }.to_str().expect("the library gives UTF-8")
    }
}

impl<T> Deref for Ref<T> {
    type Target = T;
    fn deref(&self) -> &T {
        unsafe { self.0.as_ref() }
    }
}

impl<T> Deref for Array<T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        self.first.map_or(&[], |first| unsafe { std::slice::from_raw_parts(first.as_ptr(), self.count) })
    }
}

impl<'a, T> IntoIterator for &'a Array<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl PartialEq<&str> for Text {
    fn eq(&self, other: &&str) -> bool {
        &**self == *other
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(out)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(out)
    }
}

impl<T: fmt::Debug> fmt::Debug for Ref<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(out)
    }
}

impl<T: fmt::Debug> fmt::Debug for Array<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(out)
    }
}
