//! Building a move from clicks, or from its first letters.

/// The points that a move names, in order: `c3xe5` gives `c3` and `e5`.
pub fn points_of(text: &str) -> Vec<String> {
    let (mut points, mut file) = (Vec::<String>::new(), None);
    let mut in_number = false;
    for character in text.to_lowercase().chars() {
        match points.last_mut() {
            Some(point) if in_number && character.is_ascii_digit() => point.push(character),
            _ if character.is_ascii_digit() => {
                points.push(file.into_iter().chain([character]).collect())
            }
            _ => {}
        }
        in_number = character.is_ascii_digit();
        file = ('a'..='j').contains(&character).then_some(character);
    }
    points
}

/// The points clicked so far.
#[derive(Default)]
pub struct Picking(pub Vec<String>);

impl Picking {
    /// The legal moves that begin with these points, and their points. A huff has to be typed.
    fn fitting<'a>(&self, legal: &'a [String]) -> Vec<(&'a String, Vec<String>)> {
        let routes = legal
            .iter()
            .filter(|text| !text.contains(':'))
            .map(|text| (text, points_of(text)));
        routes
            .filter(|(_, route)| route.starts_with(&self.0))
            .collect()
    }

    /// Where the next click can go.
    pub fn targets(&self, legal: &[String]) -> Vec<String> {
        let next = |(_, route): (_, Vec<String>)| route.into_iter().nth(self.0.len());
        self.fitting(legal)
            .into_iter()
            .filter(|_| !self.0.is_empty())
            .filter_map(next)
            .collect()
    }

    /// The move that the clicks spell, though a longer one may begin alike.
    pub fn spelled(&self, legal: &[String]) -> Option<String> {
        let whole = self
            .fitting(legal)
            .into_iter()
            .find(|(_, route)| *route == self.0);
        whole
            .filter(|_| !self.0.is_empty())
            .map(|(text, _)| text.clone())
    }

    /// Gives a move to send, once there is no doubt. It may be illegal, for the server to say why.
    pub fn click(&mut self, point: String, legal: &[String]) -> Option<String> {
        if self.0.last() == Some(&point) {
            self.0.clear();
            return None;
        }
        self.0.push(point.clone());
        if self.fitting(legal).is_empty() {
            let tried = std::mem::replace(&mut self.0, vec![point]);
            if self.fitting(legal).is_empty() && tried.len() > 1 {
                self.0.clear();
                return Some(tried.join("-"));
            }
        }
        let text = self
            .spelled(legal)
            .filter(|_| self.targets(legal).is_empty())?;
        self.0.clear();
        Some(text)
    }
}

/// The typed text, made as long as the legal moves that begin with it agree.
pub fn complete(typed: &str, legal: &[String]) -> String {
    let start = typed.trim().to_lowercase();
    let fitting = legal
        .iter()
        .filter(|text| text.starts_with(&start))
        .cloned();
    let shared = |one: String, other: String| {
        one.chars()
            .zip(other.chars())
            .take_while(|(a, b)| a == b)
            .map(|(a, _)| a)
            .collect()
    };
    fitting.reduce(shared).unwrap_or_else(|| typed.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clicks(legal: &str, points: &str) -> Vec<String> {
        let legal: Vec<_> = legal.split(' ').map(str::to_owned).collect();
        let mut picking = Picking::default();
        points
            .split(' ')
            .filter_map(|point| picking.click(point.into(), &legal))
            .collect()
    }

    #[test]
    fn clicks_make_the_moves_of_every_game() {
        assert_eq!(clicks("h2e2 h2h9 b2e2", "b2 h2 h9"), ["h2h9"]);
        assert_eq!(clicks("a9-a10 a9-b9", "a9 a10"), ["a9-a10"]);
        assert_eq!(clicks("a1 d2xa7 d2xg7", "d2 g7 a1"), ["d2xg7", "a1"]);
        assert_eq!(clicks("32x21x12 32x23x12 32x21", "32 21 12"), ["32x21x12"]);
        assert_eq!(clicks("c3-d4 huff:e5", "e5 c3 c3 d4 c3 c5"), ["c3-c5"]);
    }

    #[test]
    fn completion_stops_where_moves_differ() {
        let legal = ["c3xe5xc7", "c3xe5xg7", "demand"].map(str::to_owned);
        assert_eq!(
            ["C", "de", "z"].map(|typed| complete(typed, &legal)),
            ["c3xe5x", "demand", "z"]
        );
    }
}
