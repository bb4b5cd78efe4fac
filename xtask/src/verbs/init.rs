pub use casebook_teach::authoring::init::Init;
