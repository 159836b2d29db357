//! Tables that capabilities build from a contract, and share.

use std::any::Any;
use std::sync::OnceLock;

/// A chain of tables, one of each type. It only grows, so each can be lent for as long as it lives.
#[derive(Debug, Default)]
pub struct Compiled(OnceLock<Box<(Box<dyn Any + Send + Sync>, Compiled)>>);

impl Compiled {
    /// The kept `T`, or the one that `build` makes.
    pub fn get_or_init<T: Any + Send + Sync>(&self, build: impl FnOnce() -> T) -> &T {
        let mut links = std::iter::successors(self.0.get(), |link| link.1.0.get());
        if let Some(kept) = links.find_map(|link| link.0.downcast_ref()) {
            return kept;
        }
        // It is built before a link is taken, since building it may ask for other tables.
        let (mut built, mut chain) = (Some(build()), self);
        loop {
            let link = chain.0.get_or_init(|| {
                Box::new((
                    Box::new(built.take().expect("the link that takes it ends the walk")),
                    Self::default(),
                ))
            });
            match link.0.downcast_ref() {
                Some(kept) => return kept,
                None => chain = &link.1,
            }
        }
    }
}

/// A copy of a contract may be changed, so it builds its own.
impl Clone for Compiled {
    fn clone(&self) -> Self {
        Self::default()
    }
}
