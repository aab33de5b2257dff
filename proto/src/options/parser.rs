//! Reads options as people type them.

use std::time::Duration;

use super::definitions::definition;
use super::{Action, DEFAULT_FILE, Destination, Options, Origin, Walker, check_mark};
use crate::quantity;

const MAX_TEXT_LEN: usize = 8192;
/// A recording started in a running JVM ends by itself.
const ATTACH_DURATION: Duration = Duration::from_secs(30);

/// Parses comma-separated `key=value` or `key:value` options. An error is a sentence for the user.
pub fn parse(text: &str, origin: Origin) -> Result<Action, String> {
    if text.len() > MAX_TEXT_LEN {
        return Err(format!("the options are longer than the limit of {MAX_TEXT_LEN} bytes"));
    }
    let mut pairs: Vec<(String, Option<&str>)> = Vec::new();
    for item in unquote(text).split(',').map(str::trim).filter(|item| !item.is_empty()) {
        let (key, value) = item.split_once(['=', ':']).map_or((item, None), |(k, v)| (k, Some(unquote(v))));
        let key = key.trim().to_lowercase().replace(['-', '_'], "");
        if pairs.iter().any(|(earlier, _)| *earlier == key) {
            return Err(format!("option {key:?} is given twice"));
        }
        pairs.push((key, value));
    }
    match pairs.as_slice() {
        [(key, None)] if key == "stop" => Ok(Action::Stop),
        [(key, None)] if key == "standby" => Ok(Action::Standby),
        [(key, Some(name))] if key == "mark" => check_mark(name).map(|()| Action::Mark(name.to_string())),
        [(key, None)] if key == "mark" => Err(missing_value(key, "warm", origin)),
        // This is also all that jcmd leaves of `live=on,duration=5m`.
        [(key, None)] if origin == Origin::Attach && definition(key).is_ok() => {
            Err(missing_value(key, definition(key)?.example.unwrap_or("on"), origin))
        }
        _ => Options::from_pairs(&pairs, origin).map(Action::Start),
    }
}

impl Options {
    fn from_pairs(pairs: &[(String, Option<&str>)], origin: Origin) -> Result<Options, String> {
        let given = |name: &str| pairs.iter().any(|(key, _)| key == name);
        if given("file") && given("collector") {
            return Err("give either file or collector, not both".into());
        }
        let mut options = Options {
            destination: Destination::File(DEFAULT_FILE.into()),
            overwrite: false,
            interval: 512 << 10,
            overhead: None,
            delay: Duration::ZERO,
            duration: (origin == Origin::Attach).then_some(ATTACH_DURATION),
            rotate: None,
            depth: 2048,
            memory: 32 << 20,
            max_size: 1 << 30,
            live: false,
            walker: Walker::Fast,
        };
        for (key, value) in pairs.iter().filter(|(key, value)| key != "start" || value.is_some()) {
            let value = match (value.filter(|value| !value.is_empty()), definition(key)?.example) {
                (Some(value), _) => value,
                (None, None) => "on",
                (None, Some(example)) => return Err(missing_value(key, example, origin)),
            };
            options.set(key, value).map_err(|cause| format!("option {key}: {cause}"))?;
        }
        if !given("interval") {
            // A leak is a tiny part of what is allocated, so a wide interval leaves too few samples to size it.
            options.overhead.get_or_insert(if options.live { 0.05 } else { 0.01 });
        }
        Ok(options)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let size = |low: &str, high: &str| {
            let bytes = quantity::bytes(value)?;
            let allowed = (quantity::bytes(low)?..=quantity::bytes(high)?).contains(&bytes);
            if allowed { Ok(bytes) } else { Err(format!("{value:?} is outside {low} to {high}")) }
        };
        let limit = || quantity::duration(value).map(|time| Some(time).filter(|time| !time.is_zero()));
        match key {
            "file" => self.destination = Destination::File(value.into()),
            "collector" => self.destination = Destination::Collector(value.into()),
            "overwrite" => self.overwrite = switch(value)?,
            "interval" => self.interval = size("16", "1g")?,
            "overhead" => match quantity::share(value)? {
                share if share > 0.0 && share <= 1.0 => self.overhead = Some(share),
                _ => return Err(format!("{value:?} must be above 0% and at most 100%")),
            },
            "delay" => self.delay = quantity::duration(value)?,
            "duration" => self.duration = limit()?,
            "rotate" => match limit()? {
                Some(period) if period < Duration::from_secs(1) => return Err("the least is 1s".into()),
                period => self.rotate = period,
            },
            "depth" => match value.parse() {
                Ok(depth @ 1..=16_384) => self.depth = depth,
                _ => return Err(format!("{value:?} is not a whole number from 1 to 16384")),
            },
            "memory" => self.memory = size("4m", "1g")? as usize,
            "maxsize" => self.max_size = size("64k", "1024t")?,
            "live" => self.live = switch(value)?,
            "walker" => match value.to_lowercase().as_str() {
                "fast" => self.walker = Walker::Fast,
                "jvmti" => self.walker = Walker::Jvmti,
                "verify" => self.walker = Walker::Verify,
                _ => return Err(format!("{value:?} is not fast, jvmti or verify")),
            },
            _ => unreachable!("every definition has a case"),
        }
        Ok(())
    }
}

fn missing_value(key: &str, example: &str, origin: Origin) -> String {
    match origin {
        Origin::Launch => format!("option {key} needs a value, as in {key}={example}"),
        Origin::Attach => format!(
            "option {key} has no value; jcmd cuts an unquoted argument at '=', so write {key}:{example} \
             or '\"{key}={example}\"'"
        ),
    }
}

fn switch(value: &str) -> Result<bool, String> {
    match value.to_lowercase().as_str() {
        "on" | "true" | "yes" | "y" | "1" => Ok(true),
        "off" | "false" | "no" | "n" | "0" => Ok(false),
        _ => Err(format!("{value:?} is neither on nor off")),
    }
}

fn unquote(text: &str) -> &str {
    let text = text.trim();
    ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::{DEFINITIONS, Definition};

    fn options(text: &str, origin: Origin) -> Options {
        match parse(text, origin) {
            Ok(Action::Start(options)) => options,
            other => panic!("{text}: {other:?}"),
        }
    }

    #[test]
    fn every_definition_takes_its_example() {
        for Definition { name, example, .. } in DEFINITIONS {
            options(&format!("{name}={}", example.unwrap_or("on")), Origin::Launch);
        }
    }

    #[test]
    fn spellings_agree() {
        let clean = options("file=/a b/x=1.heapsip,interval=64k,maxsize=1m,live", Origin::Launch);
        assert_eq!(clean.destination, Destination::File("/a b/x=1.heapsip".into()));
        let typed = "\"start, FILE:'/a b/x=1.heapsip' ,Interval = 64 KiB,max-size:1M,live=Yes,\"\r\n";
        assert_eq!(options(typed, Origin::Launch), clean);
    }

    #[test]
    fn defaults_depend_on_what_else_is_given() {
        assert_eq!(options("", Origin::Launch).overhead, Some(0.01));
        assert_eq!(options("live", Origin::Launch).overhead, Some(0.05));
        assert_eq!(options("interval=1m", Origin::Launch).overhead, None);
        assert_eq!(options("overhead=2%,interval=1m", Origin::Launch).overhead, Some(0.02));
        assert_eq!(options("", Origin::Launch).duration, None);
        assert_eq!(options("", Origin::Attach).duration, Some(ATTACH_DURATION));
        assert_eq!(options("duration:0", Origin::Attach).duration, None);
    }

    #[test]
    fn errors_show_the_fix() {
        for (text, expected) in [
            ("intervall:1k", "did you mean \"interval\""),
            ("file", "write file:app.heapsip"),
            ("file:x,duration", "write duration:30s"),
            ("live", "write live:on"),
            ("mark", "write mark:warm"),
            ("stop,file:x", "must stand alone"),
            ("depth:1,depth:2", "twice"),
            ("memory:1k", "outside 4m to 1g"),
            ("file:a,collector:b", "not both"),
            (&"x".repeat(9000), "limit of 8192"),
        ] {
            let error = parse(text, Origin::Attach).unwrap_err();
            assert!(error.contains(expected), "{text}: {error}");
        }
    }
}
