pub use casebook_teach::authoring::bless::Bless;
