//! L-BFGS. It is written here since a contract must get the same bytes on every machine, which no
//! library promises: every sum has one order, and nothing is fused or reordered by the processor at hand.

use std::collections::VecDeque;

/// How many past steps estimate the curvature.
const MEMORY: usize = 6;
const MOST_HALVINGS: usize = 20;
/// The share of the slope's promise that a step must keep.
const ENOUGH_DESCENT: f32 = 1e-4;
/// A step that gains a smaller share of the loss ends the search.
const SETTLED: f32 = 1e-3;

fn dot(one: &[f32], other: &[f32]) -> f32 {
    // Eight sums that do not wait for each other, still in one order.
    let mut sums = [0.0; 8];
    for (ones, others) in one.chunks(sums.len()).zip(other.chunks(sums.len())) {
        sums.iter_mut().zip(ones.iter().zip(others)).for_each(|(sum, (a, b))| *sum += a * b);
    }
    sums.iter().sum()
}

fn add_scaled(to: &mut [f32], factor: f32, vector: &[f32]) {
    to.iter_mut().zip(vector).for_each(|(sum, part)| *sum += factor * part);
}

/// Moves `point` towards the least `loss`, which also writes its gradient.
pub(crate) fn minimise(point: &mut Vec<f32>, steps: usize, mut loss: impl FnMut(&[f32], &mut [f32]) -> f32) {
    let mut gradient = vec![0.0; point.len()];
    let mut value = loss(point, &mut gradient);
    let mut past: VecDeque<(Vec<f32>, Vec<f32>)> = VecDeque::new();
    for _ in 0..steps {
        let uphill = direction(&gradient, &past);
        let (slope, mut next_gradient) = (dot(&uphill, &gradient), vec![0.0; point.len()]);
        let mut lengths =
            std::iter::successors(Some(1.0f32), |length| Some(length / 2.0)).take(MOST_HALVINGS);
        let Some((next, next_value)) = lengths.find_map(|length| {
            let mut next = point.clone();
            add_scaled(&mut next, -length, &uphill);
            let next_value = loss(&next, &mut next_gradient);
            (next_value <= value - ENOUGH_DESCENT * length * slope).then_some((next, next_value))
        }) else {
            return;
        };
        let (mut moved, mut bent) = (next.clone(), next_gradient.clone());
        add_scaled(&mut moved, -1.0, point);
        add_scaled(&mut bent, -1.0, &gradient);
        if dot(&moved, &bent) > f32::EPSILON {
            past.push_front((moved, bent));
            past.truncate(MEMORY);
        }
        let is_settled = value - next_value <= SETTLED * value;
        (*point, gradient, value) = (next, next_gradient, next_value);
        if is_settled {
            return;
        }
    }
}

/// The gradient, corrected by the curvature along past steps, the latest first.
fn direction(gradient: &[f32], past: &VecDeque<(Vec<f32>, Vec<f32>)>) -> Vec<f32> {
    let mut direction = gradient.to_vec();
    let mut shares = Vec::new();
    for (moved, bent) in past {
        let share = dot(moved, &direction) / dot(moved, bent);
        add_scaled(&mut direction, -share, bent);
        shares.push(share);
    }
    let scale = match past.front() {
        Some((moved, bent)) => dot(moved, bent) / dot(bent, bent),
        None => 1.0 / libm::sqrtf(dot(gradient, gradient)).max(1.0),
    };
    direction.iter_mut().for_each(|part| *part *= scale);
    for ((moved, bent), share) in past.iter().zip(shares).rev() {
        let correction = share - dot(bent, &direction) / dot(moved, bent);
        add_scaled(&mut direction, correction, moved);
    }
    direction
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_the_bottom_of_a_narrow_valley() {
        let mut point = vec![0.0, 0.0];
        super::minimise(&mut point, 50, |at, gradient| {
            let (x, y) = (at[0] - 3.0, at[1] + 1.0);
            gradient.copy_from_slice(&[2.0 * x, 100.0 * y]);
            x * x + 50.0 * y * y
        });
        assert!((point[0] - 3.0).abs() < 0.01 && (point[1] + 1.0).abs() < 0.01, "{point:?}");
    }
}
