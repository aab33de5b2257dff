use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, chown};
use std::path::Path;

use jvm_harness::{Run, agent_path, heapsip, project};

use crate::support::{NOBODY, can_switch_users, public_directory};

#[test]
fn concurrent_calls_all_see_one_whole_library() {
    let (cache, library) = (public_directory(&[]), fs::read(agent_path()).unwrap());
    let calls = [(); 12].map(|()| heapsip().arg("agent-path").env("XDG_CACHE_HOME", cache.path()).start());
    for mut call in calls {
        let path = Path::new("/").join(call.expect("/"));
        assert!(path.starts_with(&cache) && path.ends_with("libheapsip.so"), "{path:?}");
        assert!(fs::read(&path).unwrap() == library);
    }
}

#[test]
fn the_jar_unpacks_with_no_environment_at_all() {
    let path = heapsip().arg("jar-path").env_clear().succeed();
    assert!(fs::read(path.trim()).unwrap() == fs::read(project("java/heapsip.jar")).unwrap());
}

#[test]
fn a_cache_that_another_user_controls_is_passed_over() {
    let cache = public_directory(&[]);
    let passed_over = || {
        let path = heapsip().arg("agent-path").env("XDG_CACHE_HOME", cache.path()).succeed();
        !Path::new(&path).starts_with(&cache) && fs::read_dir(&cache).unwrap().count() == 0
    };
    fs::set_permissions(&cache, Permissions::from_mode(0o777)).unwrap();
    assert!(passed_over());
    if can_switch_users() {
        fs::set_permissions(&cache, Permissions::from_mode(0o755)).unwrap();
        chown(&cache, Some(NOBODY), None).unwrap();
        assert!(passed_over());
    }
}
