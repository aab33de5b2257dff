//! The agent's options, and the file names that they give.
#![no_main]

use std::time::SystemTime;

use heapsip_proto::files;
use heapsip_proto::options::{self, Action, Destination, Origin};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for origin in [Origin::Launch, Origin::Attach] {
        let Ok(Action::Start(options)) = options::parse(text, origin) else { continue };
        assert!((16..=options::MAX_INTERVAL).contains(&options.settings().interval_bytes));
        if let Destination::File(pattern) = &options.destination {
            let escaped = files::escape(pattern);
            assert_eq!(files::expand(&escaped, 1, SystemTime::UNIX_EPOCH).as_os_str(), pattern.as_str());
            files::expand(pattern, 1, SystemTime::UNIX_EPOCH);
        }
    }
});
