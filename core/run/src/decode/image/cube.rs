//! Cube images. The six faces of each cube are layers, in the order +x, -x, +y, -y, +z, -z.

pub const FACES: u32 = 6;

/// For each face, the axis and the sign that its two coordinates have in a direction.
const FACE_AXES: [[(usize, f64); 2]; FACES as usize] = [
    [(2, -1.0), (1, -1.0)],
    [(2, 1.0), (1, -1.0)],
    [(0, 1.0), (2, 1.0)],
    [(0, 1.0), (2, -1.0)],
    [(0, 1.0), (1, -1.0)],
    [(0, -1.0), (1, -1.0)],
];

/// The face that a direction points at, and the place on it from 0 to 1.
pub fn project(direction: [f64; 3]) -> (usize, [f64; 2]) {
    let longer =
        |best: usize, axis: usize| if direction[axis].abs() >= direction[best].abs() { axis } else { best };
    let major = longer(longer(0, 1), 2);
    let face = 2 * major + usize::from(direction[major] < 0.0);
    (face, FACE_AXES[face].map(|(axis, sign)| (sign * direction[axis] / direction[major].abs() + 1.0) / 2.0))
}

/// The face and the texel on it that a texel stands for, which may lie past the edge of its own face.
pub fn fold(face: usize, texel: [i64; 2], side: u32) -> (usize, [i64; 2]) {
    let (mut direction, length) = ([0.0; 3], f64::from(side));
    direction[face / 2] = if face.is_multiple_of(2) { 1.0 } else { -1.0 };
    for ((axis, sign), at) in FACE_AXES[face].into_iter().zip(texel) {
        direction[axis] = sign * ((2.0 * at as f64 + 1.0) / length - 1.0);
    }
    let (face, place) = project(direction);
    (face, place.map(|at| ((at * length) as i64).clamp(0, i64::from(side) - 1)))
}
