pub(crate) mod copies;
pub(crate) mod influence;
