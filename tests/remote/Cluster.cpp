#include "Cluster.h"

#include <QDir>
#include <QRandomGenerator>
#include <QStandardPaths>
#include <QTcpServer>
#include <QTest>

#include <csignal>
#include <pwd.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace beamheat::testing {
namespace {

int freePort()
{
    QTcpServer server;
    server.listen(QHostAddress::LocalHost);
    return server.serverPort();
}

QString userName()
{
    return ::getpwuid(::geteuid())->pw_name;
}

void awaitDaemon(const std::function<bool()> &isReady, const QString &log)
{
    if (!QTest::qWaitFor(isReady, 60'000))
        qFatal("A daemon did not come up: %s", readFile(log).constData());
}

constexpr const char *sshdSettings = R"(ListenAddress 127.0.0.1:%2
HostKey %1/host-key
AuthorizedKeysFile %1/authorized
PidFile none
StrictModes no
UsePAM no
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitUserRC no
Banner %1/banner
SetEnv HOME=%1/home SLURM_CONF=%1/slurm.conf %3
ForceCommand /bin/sh %1/login
)";

constexpr const char *sshSettings = R"(Host *
IdentityFile %1/key
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile %1/known
GlobalKnownHostsFile none
# Beamheat must ask all the same.
StrictHostKeyChecking no
)";

// NoInAddrAny binds each daemon to the address of the machine's name; see loopback/.
constexpr const char *slurmSettings = R"(ClusterName=scratch
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=%3
SlurmdPort=%4
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=%2
SlurmdUser=%2
AuthType=auth/munge
AuthInfo=socket=%1/munge.socket
StateSaveLocation=%1/state
SlurmdSpoolDir=%1/spool
SlurmctldPidFile=%1/slurmctld.pid
SlurmdPidFile=%1/slurmd.pid
PlugStackConfig=%1/no-plugins
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
KillWait=10
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=4000
PartitionName=main Nodes=localhost Default=YES State=UP
PartitionName=closed Nodes=localhost State=DOWN
PartitionName=hidden Nodes=localhost State=DOWN Hidden=YES
)";

} // namespace

Cluster::Cluster() : m_folder("/tmp/beamheat-cluster"), m_port(freePort())
{
    QDir().mkpath(home());
    makeKey("host-key");
    makeKey("key");
    trustHostKey();
    QStringList environment{"OMP_WAIT_POLICY=passive", "OMPI_MCA_mpi_yield_when_idle=1",
                            "OMPI_MCA_btl=self,vader", "OMPI_MCA_oob_tcp_if_include=lo"};
    for (const auto &[name, value] : mpiEnvironment().toStdMap())
        if (!name.endsWith("binding_policy")) // That is for the job's script to set.
            environment << name + '=' + value;
    writeFile(
        path("sshd.conf"),
        QString(sshdSettings).arg(m_folder.path()).arg(m_port).arg(environment.join(' ')).toUtf8());
    writeFile(path("ssh.conf"), QString(sshSettings).arg(m_folder.path()).toUtf8());
    writeFile(path("banner"), "Authorised users only.\n");
    writeFile(home() + "/.profile", "echo 'You have 3 | messages'; echo 'Quota: 97 %' >&2; cd /\n");
    setLoginShell("/bin/sh");
    if (::geteuid() == 0)
        QDir().mkpath("/run/sshd"); // As root, sshd insists on this empty folder.
    startSsh();
}

Cluster::~Cluster()
{
    signalRanks(SIGKILL);
    if (m_hasSlurm) {
        slurm("scancel", {"--user", userName()});
        (void)QTest::qWaitFor([this] { return slurm("squeue", {"-h"}).out.isEmpty(); }, 20'000);
    }
    for (; !m_daemons.empty(); m_daemons.pop_back()) {
        m_daemons.back().terminate();
        m_daemons.back().waitForFinished(10'000);
    }
}

QProcess &Cluster::startDaemon(const QString &program, const QStringList &arguments,
                               const QString &name)
{
    QProcess &daemon = m_daemons.emplace_back();
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("SLURM_CONF", path("slurm.conf"));
    if (program.startsWith("slurm"))
        environment.insert("LD_PRELOAD", LOOPBACK_NAME_LIBRARY);
    daemon.setProcessEnvironment(environment);
    daemon.setWorkingDirectory(m_folder.path());
    daemon.setProcessChannelMode(QProcess::MergedChannels);
    daemon.setStandardOutputFile(path((name.isEmpty() ? program : name) + ".out"));
    daemon.setChildProcessModifier([] { ::prctl(PR_SET_PDEATHSIG, SIGTERM); });
    daemon.start(program.startsWith('/') ? program : "/usr/sbin/" + program, arguments);
    if (!daemon.waitForStarted())
        qFatal("%s is missing: run packaging/install-packages test", qPrintable(program));
    return daemon;
}

void Cluster::startSsh()
{
    m_sshd = &startDaemon("sshd", {"-D", "-e", "-f", path("sshd.conf")});
    awaitDaemon([this] { return readFile(path("sshd.out")).contains("listening"); },
                path("sshd.out"));
}

void Cluster::startNodes(int count)
{
    const auto ip = [](const QStringList &arguments, const QStringList &prefix = {"env"}) {
        const Finished done = runProgram(prefix[0], prefix.mid(1) << "ip" << arguments);
        if (done.status != 0)
            qFatal("ip %s: %s", qPrintable(arguments.join(' ')), qPrintable(done.err));
    };
    runProgram("ip", {"link", "delete", "hub"}); // Of the test before.
    ip({"link", "add", "hub", "type", "bridge"});
    ip({"address", "add", "10.77.0.254/24", "dev", "hub"});
    ip({"link", "set", "hub", "up"});
    for (int node = 1; node <= count; ++node) {
        const QString name = QString("node%1").arg(node);
        writeFile(path(name + ".conf"),
                  readFile(path("sshd.conf")).replace("127.0.0.1:", "0.0.0.0:"));
        QProcess &daemon =
            startDaemon("/usr/bin/unshare",
                        {"--net", "--uts", "sh", "-c",
                         R"(hostname "$0" && exec /usr/sbin/sshd -D -e -f "$0.conf")", name},
                        name);
        awaitDaemon([&] { return readFile(path(name + ".out")).contains("listening"); },
                    path(name + ".out"));
        const QString process = QString::number(daemon.processId());
        const QString link = "to" + process;
        ip({"link", "add", link, "type", "veth", "peer", "name", "eth0", "netns", process});
        ip({"link", "set", link, "master", "hub", "up"});
        const QStringList there{"nsenter", "--preserve-credentials", "--net", "--target", process};
        ip({"address", "add", QString("10.77.0.%1/24").arg(node), "dev", "eth0"}, there);
        ip({"link", "set", "eth0", "up"}, there);
        ip({"link", "set", "lo", "up"}, there);
        m_links << link;
    }
    writeFile(home() + "/to-node",
              QString("#!/bin/sh\nexec ssh -F %1 -o UserKnownHostsFile=/dev/null -o LogLevel=ERROR "
                      "-p %2 \"$@\"\n")
                  .arg(path("ssh.conf"))
                  .arg(m_port)
                  .toUtf8());
    QFile::setPermissions(home() + "/to-node", QFile::ReadOwner | QFile::ExeOwner);
}

Host Cluster::hostOfNodes(const QList<int> &nodes) const
{
    QByteArray lines;
    for (const int node : nodes)
        lines += "10.77.0." + QByteArray::number(node) + " slots=1\n";
    Host spread = host();
    spread.hostFile = QString("hosts-%1").arg(nodes.size());
    writeFile(home() + '/' + spread.hostFile, lines);
    spread.ranks = int(nodes.size());
    spread.launcher =
        QFileInfo(QStandardPaths::findExecutable("mpirun")).dir().canonicalPath() + "/mpirun";
    spread.launcherArguments =
        "--mca plm_rsh_agent $HOME/to-node --mca btl self,tcp --mca btl_tcp_if_include "
        "10.77.0.0/24 --mca oob_tcp_if_include 10.77.0.0/24";
    return spread;
}

void Cluster::unplug(int node) const
{
    runProgram("ip", {"link", "set", m_links.at(node - 1), "down"});
}

void Cluster::stopSsh()
{
    m_sshd->terminate();
    m_sshd->waitForFinished();
}

void Cluster::startSlurm()
{
    std::array<quint32, 32> key{};
    QRandomGenerator::system()->fillRange(key.data(), key.size());
    writeFile(path("munge.key"), {reinterpret_cast<const char *>(key.data()), sizeof key});
    QFile::setPermissions(path("munge.key"), QFile::ReadOwner);
    startDaemon("munged", {"--foreground", "--force", "--key-file", path("munge.key"), "--socket",
                           path("munge.socket"), "--pid-file", path("munge.pid"), "--seed-file",
                           path("munge.seed")});
    awaitDaemon([this] { return QFile::exists(path("munge.socket")); }, path("munged.out"));
    writeFile(path("slurm.conf"), QString(slurmSettings)
                                      .arg(m_folder.path(), userName())
                                      .arg(freePort())
                                      .arg(freePort())
                                      .toUtf8());
    QDir().mkpath(path("state"));
    QDir().mkpath(path("spool"));
    startDaemon("slurmctld", {"-D"});
    startDaemon("slurmd", {"-D", "-N", "localhost"});
    m_hasSlurm = true;
    awaitDaemon([this] { return slurm("sinfo", {"-h", "-p", "main", "-o", "%T"}).out == "idle\n"; },
                path("slurmd.out"));
}

Finished Cluster::slurm(const QString &program, const QStringList &arguments) const
{
    return runProgram(program, arguments, {{"SLURM_CONF", path("slurm.conf")}});
}

Host Cluster::host() const
{
    return {.name = "scratch",
            .destination = userName() + "@127.0.0.1",
            .port = m_port,
            .sshConfiguration = path("ssh.conf"),
            .solver = solverPath(),
            .ranks = 2,
            .threads = 1,
            .showsScript = false};
}

void Cluster::makeKey(const QString &name, const QString &passphrase) const
{
    QFile::remove(path(name));
    runProgram("ssh-keygen",
               {"-q", "-t", "ed25519", "-a", "1", "-N", passphrase, "-f", path(name)});
    if (name == "key")
        writeFile(path("authorized"), readFile(path("key.pub")));
}

void Cluster::trustHostKey(const QString &name) const
{
    writeFile(path("known"),
              "[127.0.0.1]:" + QByteArray::number(m_port) + ' ' + readFile(path(name + ".pub")));
}

void Cluster::setLoginShell(const QString &shell) const
{
    writeFile(path("login"),
              "printf 'Welcome.\\nend of day, no line end'; echo 'Disk low' >&2; cd\n" +
                  shell.toUtf8() + " -c \"$SSH_ORIGINAL_COMMAND\"; echo Goodbye\n");
}

int Cluster::logins() const
{
    return int(readFile(path("sshd.out")).count("Accepted publickey"));
}

QList<int> Cluster::processes(const QString &program) const
{
    QList<int> found;
    for (const QString &entry : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs))
        if (QFile::symLinkTarget("/proc/" + entry + "/cwd").startsWith(home()) &&
            QFile::symLinkTarget("/proc/" + entry + "/exe").endsWith('/' + program))
            found << entry.toInt();
    return found;
}

void Cluster::signalRanks(int signal) const
{
    for (const int process : processes())
        ::kill(process, signal);
}

} // namespace beamheat::testing
