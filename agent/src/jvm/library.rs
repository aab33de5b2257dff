//! Symbols that libjvm exports.

use std::ffi::{CStr, c_void};

use super::Jvmti;

#[derive(Clone, Copy)]
pub struct Library(*mut c_void);

impl Library {
    /// The library that implements this environment, however the launcher loaded it.
    pub fn of(jvmti: Jvmti) -> Option<Library> {
        // SAFETY: Dl_info is plain pointers, and on success names a loaded file. NOLOAD runs no code.
        unsafe {
            let mut info: libc::Dl_info = std::mem::zeroed();
            if libc::dladdr(jvmti.code_address(), &mut info) == 0 {
                return None;
            }
            let handle = libc::dlopen(info.dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD);
            (!handle.is_null()).then_some(Library(handle))
        }
    }

    pub fn address(self, symbol: &CStr) -> Option<usize> {
        // SAFETY: the handle is never closed.
        let address = unsafe { libc::dlsym(self.0, symbol.as_ptr()) };
        (!address.is_null()).then_some(address as usize)
    }
}
