pub use casebook_course::update::Update;
