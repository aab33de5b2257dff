import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KeywordField;
import org.apache.lucene.document.LongField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.FSDirectory;

/** For Timed: each request puts one article into a Lucene index in ./index. */
public final class Indexing implements IntConsumer {
    private final SplittableRandom random = new SplittableRandom(1);
    private final IndexWriter writer;

    public Indexing() throws IOException {
        IndexWriterConfig config = new IndexWriterConfig()
                .setOpenMode(IndexWriterConfig.OpenMode.CREATE)
                .setMaxBufferedDocs(1000)
                // Merges in the background would make the work differ from run to run.
                .setMergeScheduler(new SerialMergeScheduler());
        writer = new IndexWriter(FSDirectory.open(Path.of("index")), config);
    }

    @Override
    public void accept(int request) {
        Term id = new Term("id", "article-" + request);
        Document article = new Document();
        article.add(new StringField(id.field(), id.text(), Field.Store.YES));
        article.add(new KeywordField("topic", words(1), Field.Store.NO));
        article.add(new LongField("time", request * 1000L, Field.Store.NO));
        article.add(new TextField("title", words(6), Field.Store.YES));
        article.add(new TextField("body", words(80), Field.Store.YES));
        try {
            writer.updateDocument(id, article);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A few words are common and most are rare, as in prose. */
    private String words(int count) {
        StringBuilder text = new StringBuilder();
        for (int word = 0; word < count; word++) {
            text.append(Integer.toString((int) Math.pow(50_000, random.nextDouble()), 36)).append(' ');
        }
        return text.toString();
    }
}
