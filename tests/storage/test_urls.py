import pytest

from bot.errors import OperatorError
from bot.storage import urls
from bot.storage.database import Database
from tests.support.samples import needs_postgres


@pytest.mark.parametrize(
    ("written", "options"),
    [
        ("postgres://u:p%40ss@db:6543/game", None),
        ("postgresql+psycopg2://u:p%40ss@db:6543/game?pgbouncer=true&connect_timeout=9", None),
        ("postgresql://u:p%40ss@db:6543/game?sslmode=require&channel_binding=prefer", "sslmode=require"),
        (
            "postgres://u:p%40ss@db:6543/game?sslmode=require&channel_binding=require&sslrootcert=ca.pem",
            "sslrootcert=ca.pem&sslmode=verify-full",
        ),
        ("jdbc:postgresql://u:p%40ss@db:6543/game?ssl=true", "sslmode=require"),
        ("postgres://u:p%40ss@db:6543/game?sslmode=no-verify", "sslmode=require"),
        (
            "postgres://u:p%40ss@db:6543/game?sslmode=verify-full&sslrootcert=ca.pem",
            "sslrootcert=ca.pem&sslmode=verify-full",
        ),
    ],
)
def test_the_forms_that_hosts_hand_out(written, options):
    url = urls.parse(written)
    assert url[:6] == ("postgresql+asyncpg", "u", "p@ss", "db", 6543, "game")
    assert url.query == ({"dsn": f"postgresql://?{options}"} if options else {})
    assert urls.describe(url) == "PostgreSQL db/game"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("hunter2", "not a URL"),
        ("postgres://u:hunter2@db:port/game", "not a URL"),
        ("postgres://u:p@hunter2@db/game", "%40"),
        ("mysql://u:hunter2@db/game", "must start with"),
        ("sqlite://", "must name a file"),
        ("sqlite:///:memory:", "must name a file"),
        ("sqlite://data/lastcall.db", "three slashes"),
    ],
)
def test_a_wrong_url_is_explained_without_its_password(written, cause):
    with pytest.raises(OperatorError, match=cause) as raised:
        urls.parse(written)
    assert "hunter2" not in str(raised.value)


@needs_postgres
async def test_a_hosts_options_reach_the_server(database_url):
    options = "sslmode=prefer&channel_binding=prefer&application_name=bar&options=-c%20work_mem%3D7MB"
    database = Database(f"{database_url.replace('postgresql:', 'postgres:')}?{options}&schema=public")
    await database.open()
    async with database.reading() as connection:
        query = "SELECT current_setting('application_name'), current_setting('work_mem')"
        assert (await connection.exec_driver_sql(query)).one() == ("bar", "7MB")
    await database.close()


@needs_postgres
async def test_a_server_that_cannot_be_verified_is_refused(database_url):
    with pytest.raises(OperatorError, match=r"SSL|certificate"):
        await Database(f"{database_url}?sslmode=require&sslrootcert=system").open()
