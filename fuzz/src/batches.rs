//! Changes the batches inside a capture. Changing its bytes alone would never get past the checksums.

use fastrand::Rng;
use heapsip_proto::framing;
use heapsip_proto::wire::Batch;
use libfuzzer_sys::fuzzer_mutate;
use prost::Message;

const EDGES: [u64; 8] = [0, 1, 1000, u32::MAX as u64, 1 << 53, i64::MAX as u64, u64::MAX - 1, u64::MAX];

/// Returns the new size of the capture in `data`. One time in eight it changes the raw bytes instead.
pub fn mutate_capture(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = Rng::with_seed(seed.into());
    let mut frames = data[..size].get(framing::PREAMBLE_LEN..).unwrap_or_default();
    let mut batches: Vec<Batch> = std::iter::from_fn(|| framing::read(&mut frames).ok()?).collect();
    if batches.is_empty() {
        batches.push(Batch { header: Some(Default::default()), ..Batch::default() });
    }
    let chosen = random.usize(..batches.len());
    match random.u8(..8) {
        0 => return fuzzer_mutate(data, size, max_size),
        1 if random.bool() => drop(batches.remove(chosen)),
        1 => batches.push(Batch { sequence: random.u64(..16), ..batches[chosen].clone() }),
        2 | 3 => {
            // A longer number would need every enclosing length changed with it.
            for _ in 0..random.u8(1..4) {
                let mut numbers = numbers(&mut batches[chosen]);
                let index = random.usize(..numbers.len());
                *numbers[index] = EDGES[random.usize(..EDGES.len())];
            }
        }
        _ => {
            if let Some(changed) = (0..20).find_map(|_| mutate_message(&batches[chosen])) {
                batches[chosen] = changed;
            }
        }
    }
    let mut capture = framing::preamble().to_vec();
    capture.extend(batches.iter().flat_map(framing::encode));
    let size = capture.len().min(max_size);
    data[..size].copy_from_slice(&capture[..size]);
    size
}

fn mutate_message(batch: &Batch) -> Option<Batch> {
    let mut bytes = batch.encode_to_vec();
    let (size, room) = (bytes.len(), bytes.len() + 64);
    bytes.resize(room, 0);
    let size = fuzzer_mutate(&mut bytes, size, room);
    Batch::decode(&bytes[..size]).ok()
}

fn numbers(batch: &mut Batch) -> Vec<&mut u64> {
    let mut all = vec![&mut batch.sequence];
    if let Some(header) = &mut batch.header {
        all.extend([&mut header.recording, &mut header.start_unix_micros, &mut header.uptime_micros]);
        all.extend(header.jvm.iter_mut().flat_map(|jvm| [&mut jvm.max_heap_bytes, &mut jvm.region_bytes]));
    }
    if let Some(rows) = &mut batch.samples {
        let columns = [&mut rows.size, &mut rows.bytes, &mut rows.deviation];
        all.extend(columns.into_iter().flat_map(|column| column.iter_mut().take(3)));
    }
    for span in &mut batch.spans {
        all.extend([&mut span.start, &mut span.end, &mut span.interval_bytes]);
        all.extend(span.counter_bytes.iter_mut().chain(span.operations.values_mut()));
    }
    all.extend(batch.pauses.iter_mut().take(2).flat_map(|pause| [&mut pause.start, &mut pause.micros]));
    all.extend(batch.losses.iter_mut().flat_map(|loss| [&mut loss.samples, &mut loss.bytes]));
    for ended in &mut batch.ended_threads {
        all.extend([
            &mut ended.threads,
            &mut ended.counter_bytes,
            &mut ended.sampled_bytes,
            &mut ended.samples,
        ]);
    }
    if let Some(effort) = &mut batch.effort {
        all.extend([&mut effort.fast_samples, &mut effort.sampling_cpu_nanos, &mut effort.process_cpu_nanos]);
    }
    if let Some(live) = &mut batch.live {
        all.extend([&mut live.time, &mut live.confirmed_before]);
        let objects = live.objects.iter_mut().take(3);
        all.extend(objects.flat_map(|object| [&mut object.time, &mut object.size, &mut object.bytes]));
    }
    all
}
