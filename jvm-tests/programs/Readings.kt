package readings

import java.util.function.IntConsumer
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.buffer
import kotlinx.coroutines.flow.filter
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.flow.map
import kotlinx.coroutines.flow.toList
import kotlinx.coroutines.runBlocking

data class Reading(val sensor: String, val value: Int)

/** For Timed: each request fans out to coroutines that parse and sum a flow of lines. */
class Readings : IntConsumer {
    override fun accept(request: Int): Unit = runBlocking(Dispatchers.Default) {
        val sums = List(4) { station -> async { sumBySensor(lines(request + station)) } }.awaitAll()
        check(sums.all { it.isNotEmpty() })
    }

    private fun lines(seed: Int): Flow<String> = flow {
        repeat(50) { emit("sensor-${it % 7},${(seed + 31 * it) % 1000}") }
    }

    private fun parse(line: String): Reading {
        val (sensor, value) = line.split(",")
        return Reading(sensor, value.toInt())
    }

    private suspend fun sumBySensor(lines: Flow<String>): Map<String, Int> {
        val readings = lines.buffer(16).map { parse(it) }.filter { it.value > 100 }.toList()
        return readings.groupBy { it.sensor }.mapValues { (_, group) -> group.sumOf { it.value } }
    }
}
