//! The transforms of PDF's coordinate systems.

use fieldwright_core::document::Rect;

/// `[a, b, c, d, e, f]`, as PDF writes a transform.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Matrix(pub [f32; 6]);

impl Matrix {
    pub const IDENTITY: Matrix = Matrix([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    pub fn shift(x: f32, y: f32) -> Matrix {
        Matrix([1.0, 0.0, 0.0, 1.0, x, y])
    }

    /// This transform, then `outer`.
    pub fn then(self, outer: Matrix) -> Matrix {
        let [a, b, c, d, e, f] = self.0;
        let ((a, b), (c, d), (e, f)) = (outer.vector(a, b), outer.vector(c, d), outer.point(e, f));
        Matrix([a, b, c, d, e, f])
    }

    pub fn vector(self, x: f32, y: f32) -> (f32, f32) {
        (x * self.0[0] + y * self.0[2], x * self.0[1] + y * self.0[3])
    }

    pub fn point(self, x: f32, y: f32) -> (f32, f32) {
        let (x, y) = self.vector(x, y);
        (x + self.0[4], y + self.0[5])
    }

    /// The upright box around a transformed rectangle, given by two corners.
    pub fn bounds(self, [x0, y0, x1, y1]: [f32; 4]) -> Rect {
        let corner = |x, y| {
            let (left, top) = self.point(x, y);
            Rect { left, top, right: left, bottom: top }
        };
        corner(x0, y0).union(corner(x1, y1)).union(corner(x0, y1)).union(corner(x1, y0))
    }

    pub fn inverse(self) -> Option<Matrix> {
        let [a, b, c, d, e, f] = self.0;
        let determinant = a * d - b * c;
        let inverse = [d, -b, -c, a, c * f - d * e, b * e - a * f].map(|entry| entry / determinant);
        determinant.is_normal().then_some(Matrix(inverse))
    }
}

pub(super) fn length((x, y): (f32, f32)) -> f32 {
    (x * x + y * y).sqrt()
}
