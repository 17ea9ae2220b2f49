//! Downloads from course systems, what is handed back, and marks that hold.

mod downloads;
mod feedback;
mod marks;
mod sheets;
