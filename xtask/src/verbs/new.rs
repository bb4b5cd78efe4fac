pub use casebook_teach::authoring::new::New;
