//! Starting and stopping in a running JVM, and sharing it with other profilers.

use heapsip_proto::wire::request::Command;
use jvm_harness::{
    Jdk, MIB, Puppet, Run, agent_path, ask_agent, assert_near, async_profiler, eventually, have, jdks,
    report, row_bytes,
};

#[test]
fn jcmd_starts_stops_and_restarts() {
    for jdk in jdks() {
        let mut puppet = Puppet::start(jdk, None, &[]);
        puppet.order("first 64");
        assert!(puppet.load("file:one.heapsip,interval:16k,duration:0"));
        assert!(!puppet.load("file:refused.heapsip"));
        puppet.order("second 256");
        assert!(puppet.load("mark:half") && puppet.load("stop"));
        puppet.order("second 64");
        assert!(puppet.load(r#""file=app.heapsip,interval=16k,duration=1h""#));
        puppet.order("first 256");
        for (report, inside, outside) in [
            (puppet.finish(&[]), "Puppet.first", "Puppet.second"),
            (report(&puppet.path("one.heapsip"), &["--to", "half"]), "Puppet.second", "Puppet.first"),
        ] {
            assert_near(row_bytes(&report, inside), 256.0 * MIB, 0.06);
            assert_near(report["counter_bytes"].as_f64().unwrap(), 256.0 * MIB, 0.02);
            assert_eq!((row_bytes(&report, outside), &report["complete"]), (0.0, &true.into()));
        }
        assert!(puppet.stderr().contains("one.heapsip is running already"));
    }
}

#[test]
fn an_argument_cut_at_its_equals_sign_gets_the_right_spelling() {
    // From JDK 25 jcmd passes such an argument whole.
    let mut puppet = Puppet::start(&jdks()[0], None, &[]);
    if puppet.load("file=app.heapsip,duration=1h") {
        assert_eq!(puppet.finish(&[])["recordings"][0]["settings"]["duration_seconds"], 3600.0);
    } else {
        puppet.await_message("write file:app.heapsip");
        assert!(puppet.load("file:app.heapsip"));
        assert_eq!(puppet.finish(&[])["recordings"][0]["settings"]["duration_seconds"], 30.0);
    }
}

#[test]
fn two_hundred_cycles_under_load_leave_nothing_behind() {
    for jdk in [&jdks()[0], Jdk::newest()] {
        let directory = tempfile::tempdir().unwrap();
        let standby = format!("-agentpath:{}=standby", agent_path().display());
        let mut jvm =
            jdk.stress(&[&standby, "-Xmx64m"], &["frames", "virtual"]).current_dir(&directory).start();
        jvm.expect("round frames 8");
        let pid = jvm.pid();
        let descriptors = || std::fs::read_dir(format!("/proc/{pid}/fd")).unwrap().count();
        let cycle = |_| {
            let started =
                ask_agent(pid, Command::Start("file=app.heapsip,overwrite,interval=8k,live".into()));
            std::thread::sleep(std::time::Duration::from_millis(10));
            (started.memory_bytes, ask_agent(pid, Command::Stop(true)).samples, descriptors())
        };
        let cycles: Vec<_> = (0..200).map(cycle).collect();
        let least = |cycles: &[(u64, u64, usize)]| {
            (
                cycles.iter().map(|cycle| cycle.0).min().unwrap(),
                cycles.iter().map(|cycle| cycle.2).min().unwrap(),
            )
        };
        let (early, late) = (least(&cycles[10..40]), least(&cycles[170..]));
        assert!(late.0 < early.0 + (256 << 10) && late.1 <= early.1, "{early:?} {late:?}");
        assert!(cycles[100..].iter().map(|cycle| cycle.1).sum::<u64>() > 100);
        assert!(jvm.wait().success(), "{}", jvm.stderr());
    }
}

#[test]
fn it_takes_turns_with_async_profiler() {
    if !have("mvn") {
        return;
    }
    let library = async_profiler().display().to_string();
    let peer = |puppet: &Puppet, options: &str| {
        puppet.jcmd(&["JVMTI.agent_load", &library, &format!("\"{options}\"")])
    };

    let mut puppet =
        Puppet::start(Jdk::newest(), None, &[&format!("-agentpath:{library}=start,event=alloc")]);
    assert!(!puppet.load("file:app.heapsip"));
    puppet.await_message("another agent holds the JVM's allocation sampler");
    assert!(!puppet.capture().exists());
    peer(&puppet, "stop,file=peer.collapsed");
    assert!(puppet.load("file:app.heapsip,interval:16k,duration:0"));
    puppet.order("first 256");
    assert_near(row_bytes(&puppet.finish(&[]), "Puppet.first"), 256.0 * MIB, 0.06);

    let mut puppet = Puppet::start(Jdk::newest(), Some("file=app.heapsip,interval=16k"), &[]);
    peer(&puppet, "start,event=alloc");
    puppet.order("first 256");
    peer(&puppet, "stop,file=peer.collapsed");
    assert!(puppet.load("stop"));
    peer(&puppet, "start,event=alloc");
    puppet.order("second 64");
    peer(&puppet, "stop,file=peer.collapsed");
    assert!(std::fs::read_to_string(puppet.path("peer.collapsed")).unwrap().contains("Puppet.second"));
    assert_near(row_bytes(&puppet.finish(&[]), "Puppet.first"), 256.0 * MIB, 0.06);
}

#[test]
fn it_runs_beside_jfr_whichever_starts_first() {
    let options = "file:app.heapsip,interval:16k,duration:0";
    let jfr_first = Puppet::start(Jdk::newest(), None, &["-XX:StartFlightRecording=settings=profile"]);
    assert!(jfr_first.load(options));
    let jfr_second = Puppet::start(Jdk::newest(), Some(options), &[]);
    jfr_second.jcmd(&["JFR.start", "settings=profile"]);
    for mut puppet in [jfr_first, jfr_second] {
        puppet.order("first 256");
        puppet.jcmd(&["JFR.dump", "filename=peer.jfr"]);
        eventually("JFR has written", || puppet.path("peer.jfr").exists().then_some(()));
        assert_near(row_bytes(&puppet.finish(&[]), "Puppet.first"), 256.0 * MIB, 0.06);
        assert!(row_bytes(&report(&puppet.path("peer.jfr"), &[]), "Puppet.first") > 0.0);
    }
}
