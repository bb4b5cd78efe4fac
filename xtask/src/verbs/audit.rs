pub use casebook_teach::authoring::audit::Audit;
