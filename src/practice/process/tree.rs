//! Starts a process so that it can be killed together with all that it starts.

use std::io;
use std::process::{Child, Command};

#[cfg(unix)]
use rustix::process::{self, Pid, Signal};

/// Kills the process and its descendants when dropped.
pub struct ProcessTree {
    pub root: Child,
    /// Our children that are not the program's, such as those we inherited through `exec`.
    #[cfg(target_os = "linux")]
    spared: Vec<Pid>,
}

impl ProcessTree {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        // As a subreaper, we adopt any descendant whose parent ends, even one that has left the group.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        #[cfg(target_os = "linux")]
        let spared = our_children();

        Ok(Self {
            root: command.spawn()?,
            #[cfg(target_os = "linux")]
            spared,
        })
    }

    /// Killing an orphan makes us adopt its children, so the list is read again each time.
    #[cfg(target_os = "linux")]
    fn kill_orphans(&mut self) {
        while let Some(orphan) = our_children().into_iter().find(|child| !self.spared.contains(child)) {
            if process::kill_process(orphan, Signal::KILL).is_ok() {
                let _ = process::waitpid(Some(orphan), process::WaitOptions::empty());
            } else {
                self.spared.push(orphan);
            }
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // Each of these fails only for a process that is gone already.
        #[cfg(unix)]
        let _ = process::kill_process_group(Pid::from_child(&self.root), Signal::KILL);
        let _ = self.root.kill();
        let _ = self.root.wait();
        #[cfg(target_os = "linux")]
        self.kill_orphans();
    }
}

/// Lists the children of our main thread, which is the one that adopts orphans.
#[cfg(target_os = "linux")]
fn our_children() -> Vec<Pid> {
    let path = format!("/proc/self/task/{}/children", std::process::id());
    let list = std::fs::read_to_string(path).unwrap_or_default();
    list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}
