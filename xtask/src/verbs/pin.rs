pub use casebook_teach::authoring::pin::Pin;
