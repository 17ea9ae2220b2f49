//! What long work tells the user while it runs. Results are returned, not sent.

pub enum Event<'a> {
    /// A stage starts, and the one before it ends.
    Begin {
        activity: &'a str,
        steps: Option<u64>,
    },
    Advance(u64),
    Built {
        path: &'a str,
        command: &'a str,
        from_cache: bool,
    },
}

pub type Listener = Box<dyn Fn(Event) + Send + Sync>;
