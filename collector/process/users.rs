//! Users and groups, as the system's name service and the kernel know them.

use std::ffi::{CStr, CString};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::ptr::null_mut;

use anyhow::{Context, Result};

/// Room for an entry's strings. A group's holds all its members' names.
const ENTRY_LEN: usize = 1 << 20;

/// The user's name or, for one that has none here, the number.
pub fn name(uid: u32) -> String {
    let (mut entry, mut strings, mut found) = (MaybeUninit::uninit(), vec![0; ENTRY_LEN], null_mut());
    // SAFETY: every pointer is to a live local of the stated size. `found` stays null or points to `entry`,
    // whose name is a C string in `strings`.
    let name = unsafe {
        libc::getpwuid_r(uid, entry.as_mut_ptr(), strings.as_mut_ptr(), ENTRY_LEN, &mut found);
        found.as_ref().map(|user| CStr::from_ptr(user.pw_name).to_string_lossy().into_owned())
    };
    name.unwrap_or_else(|| uid.to_string())
}

/// From a name or a number.
pub fn uid(user: &str) -> Result<u32> {
    look_up(user, libc::getpwnam_r).map(|entry| entry.pw_uid).or(user.parse().ok()).context("no such user")
}

/// From a name or a number.
pub fn gid(group: &str) -> Result<u32> {
    look_up(group, libc::getgrnam_r).map(|entry| entry.gr_gid).or(group.parse().ok()).context("no such group")
}

type LookUp<T> =
    unsafe extern "C" fn(*const libc::c_char, *mut T, *mut libc::c_char, usize, *mut *mut T) -> i32;

/// Only the entry's numbers are of use: its strings are gone on return.
fn look_up<T: Copy>(name: &str, call: LookUp<T>) -> Option<T> {
    let name = CString::new(name).ok()?;
    let (mut entry, mut strings, mut found) = (MaybeUninit::uninit(), vec![0; ENTRY_LEN], null_mut());
    // SAFETY: every pointer is to a live local of the stated size, and `found` stays null or points to `entry`.
    unsafe {
        call(name.as_ptr(), entry.as_mut_ptr(), strings.as_mut_ptr(), ENTRY_LEN, &mut found);
        found.as_ref().copied()
    }
}

/// Who is at the other end. The pid is 0 for a process outside our PID namespace, which rustix cannot express.
pub fn peer(socket: &UnixStream) -> io::Result<libc::ucred> {
    let mut peer = libc::ucred { pid: 0, uid: 0, gid: 0 };
    let mut length = size_of::<libc::ucred>() as libc::socklen_t;
    // SAFETY: the kernel writes at most `length` bytes, which is the size of `peer`.
    let status = unsafe {
        let peer = (&raw mut peer).cast();
        libc::getsockopt(socket.as_raw_fd(), libc::SOL_SOCKET, libc::SO_PEERCRED, peer, &mut length)
    };
    if status == 0 { Ok(peer) } else { Err(io::Error::last_os_error()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_numbers_both_work() {
        assert_eq!((uid("root").unwrap(), gid("root").unwrap(), name(0)), (0, 0, "root".into()));
        assert_eq!((uid("4000123").unwrap(), name(4_000_123)), (4_000_123, "4000123".into()));
        assert!(uid("no such name").is_err());
    }
}
