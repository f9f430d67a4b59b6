//! The inner loop of a boss sweep in the line formats.

/// Rows that differ in one rising number: copies of the first, with the digits patched.
pub fn write_rising(
    out: &mut Vec<u8>,
    (before, after): (&[u8], &[u8]),
    mut number: u64,
    step: u64,
    mut rows: usize,
) {
    while rows > 0 {
        let start = out.len();
        out.extend_from_slice(before);
        out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        let digits = before.len()..out.len() - start;
        out.extend_from_slice(after);

        let width = out.len() - start;
        let equally_wide = rows.min(((10_u64.pow(digits.len() as u32) - 1 - number) / step) as usize + 1);
        let end = start + equally_wide * width;
        while out.len() < end {
            out.extend_from_within(start..start + (out.len() - start).min(end - out.len()));
        }
        for row in out[start..].chunks_exact_mut(width) {
            let mut rest = number;
            for digit in row[digits.clone()].iter_mut().rev() {
                *digit = b'0' + (rest % 10) as u8;
                rest /= 10;
            }
            number += step;
        }
        rows -= equally_wide;
    }
}
