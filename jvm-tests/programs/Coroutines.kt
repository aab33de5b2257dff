package shop

import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.yield

@Volatile var sink: Any? = null

inline fun withBuffer(use: (ByteArray) -> Unit) {
    use(ByteArray(4000)) // line:buffer
}

suspend fun handle(items: List<String>) {
    yield()
    withBuffer { sink = it } // line:call
    sink = items.map { it } // line:map
}

/** Allocates in its own inline function and in one of the standard library, from coroutines. */
fun main() = runBlocking {
    val items = List(1000) { "item" }
    repeat(4) { launch(Dispatchers.Default) { repeat(2000) { handle(items) } } }
}
