//! The kinds of confinement.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layers {
    /// Guards files.
    pub landlock: bool,
    /// Guards the network, other processes, and what Landlock leaves open.
    pub seccomp: bool,
    /// Puts the tests out of sight, so that not even their sizes can be read. Many systems allow
    /// no user namespaces, so this one is never required.
    pub hiding: bool,
}

impl Layers {
    /// Each missing layer, with what its absence leaves open.
    pub fn missing(self) -> Vec<&'static str> {
        let landlock = "Landlock is unavailable, so a program can read the answers and read or change your files";
        let seccomp = "seccomp is unavailable, so a program can use the network and start or signal processes";
        [(self.landlock, landlock), (self.seccomp, seccomp)]
            .into_iter()
            .filter_map(|(present, risk)| (!present).then_some(risk))
            .collect()
    }
}
