pub use casebook_teach::authoring::import::Import;
