//! As much of GDB's remote protocol as stepping BlastEm needs.

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Signal, kill_process};
use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

/// A frame takes milliseconds, so with no answer by then the breakpoint will never be reached.
const TIMEOUT: Duration = Duration::from_secs(10);

pub struct Gdb {
    child: Child,
    requests: ChildStdin,
    replies: Receiver<String>,
}

impl Gdb {
    pub fn start(command: &mut Command) -> Result<Self> {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (requests, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let (reply, replies) = mpsc::channel();
        // A packet is `$text#checksum`.
        let packets = BufReader::new(output).split(b'#').map_while(Result::ok);
        thread::spawn(move || {
            let text = |packet: Vec<u8>| {
                Some(String::from_utf8_lossy(&packet).rsplit_once('$')?.1.to_owned())
            };
            packets.filter_map(text).try_for_each(|text| reply.send(text))
        });
        Ok(Self { child, requests, replies })
    }

    fn send(&mut self, request: &str) -> Result<()> {
        let checksum = request.bytes().fold(0, u8::wrapping_add);
        Ok(self.requests.write_all(format!("+${request}#{checksum:02x}").as_bytes())?)
    }

    pub fn ask(&mut self, request: &str) -> Result<String> {
        self.send(request)?;
        self.replies.recv_timeout(TIMEOUT).context("BlastEm does not answer")
    }

    pub fn read(&mut self, address: u32, length: usize) -> Result<Vec<u8>> {
        let hex = self.ask(&format!("m{address:x},{length:x}"))?;
        let byte = |index: usize| u8::from_str_radix(hex.get(index * 2..index * 2 + 2)?, 16).ok();
        (0..length).map(byte).collect::<Option<_>>().context("BlastEm sent too little memory")
    }

    /// Lets it run on, and asks its window to close. It has no command to quit: to GDB's it answers
    /// with a message box, which waits for a click.
    pub fn quit(&mut self) -> Result<()> {
        self.send("c")?;
        let start = Instant::now();
        while self.child.try_wait()?.is_none() {
            ensure!(start.elapsed() < TIMEOUT, "BlastEm does not quit");
            thread::sleep(Duration::from_millis(200));
            kill_process(Pid::from_child(&self.child), Signal::TERM)?;
        }
        Ok(())
    }
}

impl Drop for Gdb {
    fn drop(&mut self) {
        let _already_gone = self.child.kill().and_then(|()| self.child.wait());
    }
}
