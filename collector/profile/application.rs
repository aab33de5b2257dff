//! Tells the user's own code from the JDK and from libraries.

use super::{FrameId, Id, Method, Profile, StackId};

#[rustfmt::skip]
const PLATFORM: &[&str] = &["java", "javax", "jdk", "sun", "com.sun", "kotlin", "kotlinx", "scala", "groovy", "clojure"];

#[rustfmt::skip]
const LIBRARIES: &[&str] = &[
    "akka", "brave", "cats", "ch.qos.logback", "co.elastic", "com.alibaba.fastjson", "com.alibaba.fastjson2",
    "com.amazonaws", "com.azure", "com.carrotsearch", "com.codahale", "com.ctc.wstx", "com.datastax",
    "com.esotericsoftware", "com.fasterxml", "com.github.benmanes", "com.github.luben", "com.google.api",
    "com.google.cloud", "com.google.common", "com.google.gson", "com.google.inject", "com.google.protobuf",
    "com.hazelcast", "com.intellij", "com.jayway", "com.linecorp.armeria", "com.lmax",
    "com.microsoft.sqlserver", "com.mongodb", "com.mysql", "com.nimbusds", "com.opencsv", "com.rabbitmq",
    "com.squareup", "com.thoughtworks", "com.typesafe", "com.zaxxer", "dagger", "datadog", "feign",
    "freemarker", "fs2", "gnu.trove", "graphql", "io.github.resilience4j", "io.grpc", "io.helidon",
    "io.javalin", "io.jsonwebtoken", "io.kotest", "io.ktor", "io.lettuce", "io.micrometer", "io.micronaut",
    "io.mockk", "io.netty", "io.opentelemetry", "io.prometheus", "io.quarkus", "io.r2dbc", "io.reactivex",
    "io.smallrye", "io.undertow", "io.vavr", "io.vertx", "it.unimi.dsi", "jakarta", "junit", "net.bytebuddy",
    "net.jpountz", "net.sf.cglib", "okhttp3", "okio", "oracle", "org.agrona", "org.antlr", "org.apache",
    "org.aspectj", "org.assertj", "org.bouncycastle", "org.bson", "org.codehaus", "org.eclipse",
    "org.ehcache", "org.elasticsearch", "org.fusesource", "org.glassfish", "org.graalvm", "org.gradle",
    "org.h2", "org.hamcrest", "org.hibernate", "org.hsqldb", "org.jacoco", "org.jboss", "org.jctools",
    "org.jetbrains", "org.jline", "org.joda", "org.jooq", "org.json", "org.jsoup", "org.junit", "org.mariadb",
    "org.mockito", "org.mybatis", "org.objectweb", "org.objenesis", "org.openjdk.jmh", "org.opensearch",
    "org.opentest4j", "org.postgresql", "org.reactivestreams", "org.redisson", "org.roaringbitmap",
    "org.rocksdb", "org.slf4j", "org.sonatype", "org.spockframework", "org.springframework", "org.sqlite",
    "org.testcontainers", "org.testng", "org.thymeleaf", "org.w3c", "org.xerial", "org.xml", "org.xnio",
    "org.yaml", "play.api", "play.core", "reactor", "redis.clients", "retrofit2", "software.amazon",
    "tools.jackson", "worker.org.gradle", "zio",
];

/// Parts of the names of generated classes, which have no line to change.
const GENERATED: &[&str] = &[
    "$$Lambda",
    "$$inlined$",
    "CGLIB$$",
    "ByGuice$$",
    "$HibernateProxy",
    "$ByteBuddy$",
    "$MockitoMock$",
    ".$Proxy",
];

/// The packages and classes that the user called their own. With none, all but the JDK and well-known libraries.
#[derive(Clone, Debug, Default)]
pub struct Application(pub Vec<String>);

impl Application {
    pub fn owns(&self, method: &Method) -> bool {
        let class = method.class.as_str();
        if method.is_generated() {
            return false;
        }
        if !self.0.is_empty() {
            return self.0.iter().any(|package| is_within(class, package));
        }
        let sample_application = class.starts_with("org.springframework.samples.");
        !class.is_empty()
            && !class.contains(".jmh_generated.")
            && (sample_application || !PLATFORM.iter().chain(LIBRARIES).any(|known| is_within(class, known)))
    }
}

impl Method {
    fn is_generated(&self) -> bool {
        self.class.contains('$') && GENERATED.iter().any(|marker| self.class.contains(marker))
    }

    /// Whether it is the JDK's, or a JVM language's runtime.
    pub fn is_platform(&self) -> bool {
        PLATFORM.iter().any(|package| is_within(&self.class, package))
    }
}

fn is_within(class: &str, package: &str) -> bool {
    class.strip_prefix(package).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '$']))
}

/// For each stack, the application's frame that is nearest its leaf.
pub struct Nearest {
    owned: Vec<bool>,
    of_stacks: Vec<FrameId>,
}

impl Profile {
    /// For each stack, the frame of a library that is nearer its leaf than any of the application's; or else
    /// the default frame.
    pub fn library_callers(&self) -> Vec<FrameId> {
        let is_library = |method: &Method| match self.application.owns(method) {
            true => Some(false),
            false if method.is_platform() || method.is_generated() || method.class.is_empty() => None,
            false => Some(true),
        };
        let methods: Vec<Option<bool>> = self.methods.iter().map(|(_, method)| is_library(method)).collect();
        let frames: Vec<Option<bool>> =
            self.frames.iter().map(|(_, it)| methods[it.method.index()]).collect();
        self.stacks.inherit(|outer, frame| match frames[frame.index()] {
            None => outer,
            Some(true) => frame,
            Some(false) => FrameId::default(),
        })
    }

    pub fn callers(&self) -> Nearest {
        let methods: Vec<bool> =
            self.methods.iter().map(|(_, method)| self.application.owns(method)).collect();
        let owned: Vec<bool> = self.frames.iter().map(|(_, frame)| methods[frame.method.index()]).collect();
        let of_stacks = self.stacks.inherit(|outer, frame| if owned[frame.index()] { frame } else { outer });
        Nearest { owned, of_stacks }
    }
}

impl Nearest {
    /// Whether the frame is the application's.
    pub fn includes(&self, frame: FrameId) -> bool {
        self.owned[frame.index()]
    }

    #[inline]
    pub fn of(&self, stack: StackId) -> Option<FrameId> {
        Some(self.of_stacks[stack.index()]).filter(|&frame| frame != FrameId::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn owned(application: &Application, class: &str) -> bool {
        application.owns(&Method { class: class.into(), ..Method::default() })
    }

    #[test]
    fn packages_match_by_whole_names() {
        let (unnamed, named) = (Application::default(), Application(vec!["org.apache.lucene".into()]));
        for class in ["com.acme.Cart", "Main", "javalin.App", "sunrise.Clock"] {
            assert!(owned(&unnamed, class) && !owned(&named, class), "{class}");
        }
        for class in ["", "java.util.List", "io.netty.Buffer", "com.acme.Cart$$SpringCGLIB$$0"] {
            assert!(!owned(&unnamed, class), "{class}");
        }
        assert!(owned(&named, "org.apache.lucene.index.Term") && !owned(&named, "org.apache.lucenex.Term"));
    }
}
