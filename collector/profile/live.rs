//! What became of the objects that the agent followed.

#[derive(Clone, Debug, Default)]
pub struct Live {}
