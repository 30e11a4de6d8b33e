//! Starts a process so that it can be ended together with all that it starts.

use std::io;
use std::process::{Child, Command};

/// Ends the process and its descendants when dropped.
pub struct ProcessTree {
    pub head: Child,
    /// Children that this process was handed by the one it replaced. They are not the program's.
    #[cfg(target_os = "linux")]
    strangers: Vec<rustix::process::Pid>,
}

impl ProcessTree {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        // A descendant that leaves the group then becomes our child when its parent ends.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        Ok(Self {
            #[cfg(target_os = "linux")]
            strangers: children(),
            head: command.spawn()?,
        })
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        #[cfg(unix)]
        use rustix::process::{self, Pid, Signal};

        // Each of these fails only for a process that is gone already.
        #[cfg(unix)]
        let _ = process::kill_process_group(Pid::from_child(&self.head), Signal::KILL);
        let _ = self.head.kill();
        let _ = self.head.wait();
        #[cfg(target_os = "linux")]
        while let Some(orphan) = children().into_iter().find(|child| !self.strangers.contains(child)) {
            match process::kill_process(orphan, Signal::KILL) {
                Ok(()) => drop(process::waitpid(Some(orphan), process::WaitOptions::empty())),
                Err(_) => self.strangers.push(orphan),
            }
        }
    }
}

/// Orphans are handed to the main thread.
#[cfg(target_os = "linux")]
fn children() -> Vec<rustix::process::Pid> {
    let list = std::fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
    list.unwrap_or_default()
        .split_whitespace()
        .filter_map(|id| rustix::process::Pid::from_raw(id.parse().ok()?))
        .collect()
}
