import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;

/** For Timed: each request is a transaction in an in-memory H2 database, with writes, a join and a sort. */
public final class Bank implements IntConsumer {
    private static final int ACCOUNTS = 5000;
    private static final String STATEMENT = "select a.owner, sum(t.cents) from transfer t join account a on a.id = t.payee"
            + " where t.payer = ? group by a.owner order by 2 desc";

    private final SplittableRandom random = new SplittableRandom(1);
    private final Connection connection = DriverManager.getConnection("jdbc:h2:mem:");

    public Bank() throws SQLException {
        try (Statement setup = connection.createStatement()) {
            setup.execute("create table account(id int primary key, owner varchar, cents bigint)"
                    + " as select x - 1, 'owner ' || x, 0 from system_range(1, " + ACCOUNTS + ")");
            setup.execute("create table transfer(id int primary key, payer int references account, payee int, cents int)");
        }
        connection.setAutoCommit(false);
    }

    @Override
    public void accept(int request) {
        int payer = random.nextInt(ACCOUNTS), payee = random.nextInt(ACCOUNTS), cents = 1 + random.nextInt(10_000);
        try {
            execute("update account set cents = cents - ? where id = ?", cents, payer);
            execute("update account set cents = cents + ? where id = ?", cents, payee);
            execute("insert into transfer values (?, ?, ?, ?)", request, payer, payee, cents);
            if (paidBy(payer) < cents) throw new IllegalStateException("the transfer is missing");
            connection.commit();
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private void execute(String sql, int... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < values.length; index++) statement.setInt(index + 1, values[index]);
            statement.executeUpdate();
        }
    }

    private long paidBy(int payer) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(STATEMENT)) {
            statement.setInt(1, payer);
            long cents = 0;
            for (ResultSet rows = statement.executeQuery(); rows.next(); ) cents += rows.getLong(2);
            return cents;
        }
    }
}
