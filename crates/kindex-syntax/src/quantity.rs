//! Amounts such as `500m`, `1.5Gi` and `129e6`.

/// Billionths, rounded away from zero as the server rounds them. Absurdly large amounts saturate.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Quantity(pub i128);

impl Quantity {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1_000_000_000);

    pub fn parse(text: &str) -> Option<Self> {
        if text.is_empty() {
            return None;
        }
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (whole, rest) = split_digits(unsigned);
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let (binary, decimal): (u32, i32) = match suffix {
            "" => (0, 0),
            "n" => (0, -9),
            "u" => (0, -6),
            "m" => (0, -3),
            _ => match suffix.as_bytes() {
                [letter] => (0, 3 * rank(*letter, b"kMGTPE")? as i32),
                [letter, b'i'] => (10 * rank(*letter, b"KMGTPE")?, 0),
                _ => (0, suffix.strip_prefix(['e', 'E'])?.parse::<i64>().ok()?.clamp(-999, 999) as i32),
            },
        };
        let fraction = &fraction[..fraction.len().min(18)];
        let digits = whole.bytes().chain(fraction.bytes());
        let mantissa = digits.fold(0u128, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()));
        let scaled = mantissa.saturating_mul(1 << binary);
        let exponent = decimal + 9 - fraction.len() as i32;
        let power = 10u128.saturating_pow(exponent.unsigned_abs());
        let billionths = if exponent < 0 { scaled.div_ceil(power) } else { scaled.saturating_mul(power) };
        // The server caps an amount with a binary suffix.
        let most = if binary > 0 { i128::from(i64::MAX) * Self::ONE.0 } else { i128::MAX };
        let magnitude = i128::try_from(billionths).unwrap_or(most).min(most);
        Some(Self(if text.starts_with('-') { -magnitude } else { magnitude }))
    }

    pub fn is_whole(self) -> bool {
        self.0 % Self::ONE.0 == 0
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn rank(letter: u8, letters: &[u8]) -> Option<u32> {
    letters.iter().position(|&candidate| candidate == letter).map(|index| index as u32 + 1)
}

#[cfg(test)]
mod tests {
    use super::Quantity;

    #[test]
    fn spellings_of_one_amount_are_equal() {
        for (a, b) in
            [("1.5Gi", "1536Mi"), ("500m", ".5"), ("129e6", "129M"), ("Gi", "0"), ("0.1n", "1n"), ("8Ei", "9Ei")]
        {
            assert_eq!(Quantity::parse(a).unwrap(), Quantity::parse(b).unwrap(), "{a}");
        }
    }

    #[test]
    fn other_units_are_refused() {
        for text in ["", "512MB", "512K", "1 Gi", "1e", "1gi", "1.2.3"] {
            assert_eq!(Quantity::parse(text), None, "{text}");
        }
    }
}
