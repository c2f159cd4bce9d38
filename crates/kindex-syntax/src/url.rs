//! URLs as the API server splits them, which is more lenient than a browser and changes nothing.

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Url {
    /// In lower case.
    pub scheme: String,
    pub user: Option<String>,
    /// With its port.
    pub host: String,
    /// As written. Empty in a URL such as `mailto:ann`, whose text is `opaque`.
    pub path: String,
    pub opaque: String,
    pub query: String,
    pub fragment: String,
}

impl Url {
    /// Any URL, relative ones too.
    pub fn parse(text: &str) -> Option<Self> {
        let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
        percent_decoded(fragment)?;
        Some(Self { fragment: fragment.into(), ..Self::split(text, false)? })
    }

    /// An absolute URL or path, as a request names it. A `#` means nothing in it.
    pub fn is_absolute(text: &str) -> bool {
        text == "*" || Self::split(text, true).is_some()
    }

    fn split(text: &str, requested: bool) -> Option<Self> {
        if text.contains(|c: char| c.is_ascii_control()) || text.starts_with(':') {
            return None;
        }
        let is_scheme = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
        };
        let (scheme, rest) = text.split_once(':').filter(|(name, _)| is_scheme(name)).unwrap_or(("", text));
        let (mut path, query) = rest.split_once('?').unwrap_or((rest, ""));
        let mut url = Self { scheme: scheme.to_ascii_lowercase(), query: query.into(), ..Self::default() };
        if !path.starts_with('/') && !scheme.is_empty() {
            return Some(Self { opaque: path.into(), ..url });
        }
        if !path.starts_with('/') && (requested || path.split('/').next().is_some_and(|first| first.contains(':'))) {
            return None;
        }
        let has_host = !scheme.is_empty() || !(requested || path.starts_with("///"));
        if let Some(located) = path.strip_prefix("//").filter(|_| has_host) {
            let authority;
            (authority, path) = located.split_at(located.find('/').unwrap_or(located.len()));
            url.read_authority(authority)?;
        }
        percent_decoded(path)?;
        Some(Self { path: path.into(), ..url })
    }

    fn read_authority(&mut self, authority: &str) -> Option<()> {
        let (user, host) = authority.rsplit_once('@').map_or((None, authority), |(user, host)| (Some(user), host));
        let plain = |c: char| c.is_ascii_alphanumeric() || "-._:~!$&'()*+,;=%".contains(c);
        let port = match host.starts_with('[') {
            true => host.rsplit_once(']').map(|(_, after)| after).filter(|s| s.is_empty() || s.starts_with(':'))?,
            false => host.rfind(':').map_or("", |colon| &host[colon..]),
        };
        // Only bytes beyond ASCII, and the `%` before a zone, may be escaped in a host.
        let escapes = host.split('%').skip(1).all(|after| after.starts_with("25") || after >= "8");
        let valid = port.bytes().skip(1).all(|byte| byte.is_ascii_digit())
            && escapes
            && host.chars().all(|c| plain(c) || !c.is_ascii() || "[]<>\"".contains(c))
            && user.is_none_or(|user| user.chars().all(|c| plain(c) || c == '@') && percent_decoded(user).is_some());
        self.user = user.map(String::from);
        self.host = String::from_utf8_lossy(&percent_decoded(host)?).into();
        valid.then_some(())
    }

    /// The host without brackets, and the port.
    pub fn host_and_port(&self) -> (&str, &str) {
        let split = self.host.rsplit_once(':').filter(|(_, port)| port.bytes().all(|byte| byte.is_ascii_digit()));
        let (host, port) = split.unwrap_or((&self.host, ""));
        (host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host), port)
    }

    /// The path as written when that is a valid escaping of it, and escaped anew when not.
    pub fn escaped_path(&self) -> String {
        let safe = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.~$&+,/:;=@".contains(&byte);
        if self.path.bytes().all(|byte| safe(byte) || b"!'()*[]%".contains(&byte)) {
            return self.path.clone();
        }
        let bytes = percent_decoded(&self.path).unwrap_or_default().into_iter();
        bytes.map(|byte| if safe(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") }).collect()
    }

    /// The query's names and values, in order. A malformed pair is left out.
    pub fn query_pairs(&self) -> impl Iterator<Item = (String, String)> {
        let decoded = |text: &str| Some(String::from_utf8_lossy(&percent_decoded(&text.replace('+', " "))?).into());
        self.query.split('&').filter(|pair| !pair.is_empty() && !pair.contains(';')).filter_map(move |pair| {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            decoded(name).zip(decoded(value))
        })
    }
}

fn percent_decoded(text: &str) -> Option<Vec<u8>> {
    let mut parts = text.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (code, rest) = part.split_at_checked(2).filter(|(code, _)| !code.starts_with('+'))?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.as_bytes());
    }
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::Url;

    #[test]
    fn splits_into_parts() {
        let url = Url::parse("HTTPS://ann@[::1]:80/a b?x=1+2&y#top").unwrap();
        assert_eq!((url.scheme.as_str(), url.host_and_port(), url.fragment.as_str()), ("https", ("::1", "80"), "top"));
        assert_eq!(url.escaped_path(), "/a%20b");
        assert_eq!(url.query_pairs().collect::<Vec<_>>(), [("x".into(), "1 2".into()), ("y".into(), String::new())]);
    }

    #[test]
    fn a_relative_path_parses_but_is_not_absolute() {
        assert!(Url::parse("a/b").is_some() && !Url::is_absolute("a/b"));
        assert!(Url::parse("https://a:b/").is_none() && Url::parse("/%zz").is_none());
    }
}
