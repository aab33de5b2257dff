//! Both ends of an exchange on an agent's control socket.

use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use prost::Message;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags,
};

use crate::framing::{self, Error};
use crate::wire::{Request, Response};

/// The socket's name in the JVM's own `/tmp`, from its pid in its own namespace.
pub fn socket_name(pid: u32) -> String {
    format!(".heapsip_pid{pid}")
}

/// Sends a request, with the file that a started recording should write to, and awaits the response.
pub fn call(
    mut socket: &UnixStream,
    request: &Request,
    file: Option<BorrowedFd<'_>>,
) -> Result<Response, Error> {
    send(socket, request, file).map_err(Error::Io)?;
    framing::read(&mut socket)?.ok_or(Error::Cut)
}

/// Sends one frame. A closed peer is an error, never a SIGPIPE.
pub fn send(socket: &UnixStream, message: &impl Message, file: Option<BorrowedFd<'_>>) -> io::Result<()> {
    let frame = framing::encode(message);
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut ancillary = SendAncillaryBuffer::new(&mut space);
    if file.is_some() {
        ancillary.push(SendAncillaryMessage::ScmRights(file.as_slice()));
    }
    let mut sent =
        rustix::net::sendmsg(socket, &[IoSlice::new(&frame)], &mut ancillary, SendFlags::NOSIGNAL)?;
    while sent < frame.len() {
        sent += rustix::net::send(socket, &frame[sent..], SendFlags::NOSIGNAL)?;
    }
    Ok(())
}

pub fn receive(socket: &UnixStream) -> Result<(Request, Option<OwnedFd>), Error> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut ancillary = RecvAncillaryBuffer::new(&mut space);
    let mut first = [0];
    let received = rustix::net::recvmsg(
        socket,
        &mut [IoSliceMut::new(&mut first)],
        &mut ancillary,
        RecvFlags::CMSG_CLOEXEC,
    )
    .map_err(|error| Error::Io(error.into()))?;
    let file = ancillary.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut files) => files.next(),
        _ => None,
    });
    let request = framing::read(&mut first[..received.bytes].chain(socket))?.ok_or(Error::Cut)?;
    Ok((request, file))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::request::Command;
    use std::io::Write;
    use std::os::fd::AsFd;

    #[test]
    fn a_request_carries_its_file() {
        let (client, agent) = UnixStream::pair().unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        let request = Request { command: Some(Command::Start("duration=1s".into())) };
        send(&client, &request, Some(file.as_fd())).unwrap();
        let (received, descriptor) = receive(&agent).unwrap();
        std::fs::File::from(descriptor.unwrap()).write_all(b"capture").unwrap();
        assert_eq!(received, request);
        assert_eq!(std::fs::read(file.path()).unwrap(), b"capture");
    }
}
