//! Decimal digits.
use super::shape::Shape;

pub fn nanos(shape: Shape) -> f64 {
    shape.len * shape.words() * shape.words() * 0.1
}
