BEGIN TRANSACTION;
CREATE TABLE account (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	channel VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	username VARCHAR NOT NULL, name_asked BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT uq_account_channel_address UNIQUE (channel, address), 
	CONSTRAINT fk_account_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_account_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "account" VALUES(1,1,1,'telegram','1001','alice',0);
INSERT INTO "account" VALUES(2,2,2,'telegram','1002','bob',1);
CREATE TABLE action (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	"key" VARCHAR NOT NULL, 
	batch VARCHAR NOT NULL, 
	turn_id INTEGER, 
	conversation_id INTEGER, 
	agent VARCHAR NOT NULL, 
	purpose VARCHAR NOT NULL, 
	note VARCHAR NOT NULL, 
	tool VARCHAR NOT NULL, 
	app VARCHAR NOT NULL, 
	arguments JSON NOT NULL, 
	undoes INTEGER, 
	state VARCHAR NOT NULL, 
	doubt VARCHAR, 
	effect VARCHAR, 
	title VARCHAR NOT NULL, 
	target VARCHAR NOT NULL, 
	version VARCHAR NOT NULL, 
	shown VARCHAR NOT NULL, 
	area VARCHAR NOT NULL, 
	undoable BOOLEAN NOT NULL, 
	told BOOLEAN NOT NULL, 
	off_record BOOLEAN NOT NULL, 
	job VARCHAR NOT NULL, 
	reasons JSON NOT NULL, 
	restored BOOLEAN NOT NULL, 
	approval_id INTEGER, 
	grant_id INTEGER, 
	result VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	started DATETIME, 
	ended DATETIME, result_outside BOOLEAN DEFAULT 0 NOT NULL, result_members JSON DEFAULT '[]' NOT NULL, kept_from_group BOOLEAN DEFAULT 0 NOT NULL, result_doubts JSON DEFAULT '{}' NOT NULL, 
	CONSTRAINT fk_action_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_action_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "action" VALUES(1,'person:1',0,0,'[]',1,1,'',0,'57382eafc1bc8d635756b0b8','command:57382eafc1bc8d635756b0b8',NULL,NULL,'','command','','/new','','{}',NULL,'done',NULL,'irreversible','/new','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 02:00:01.614474',NULL,'2027-01-04 02:00:01.614292',0,'[]',0,'{}');
INSERT INTO "action" VALUES(2,'person:1',0,0,'["step:9"]',1,1,'',0,'56a601451101632c40909755','step:10',5,1,'main','request','see to it','remember','memory','{"text":"The dog is called Rex"}',NULL,'done',NULL,'note','Keep a note','The dog is called Rex','','','',1,1,0,'','[]',0,NULL,NULL,'Remembered: The dog is called Rex','2027-01-04 02:04:01.823359','2027-01-04 02:04:01.864113','2027-01-04 02:04:01.878868',0,'[]',0,'{}');
INSERT INTO "action" VALUES(3,'person:1',0,0,'["step:9"]',1,1,'',0,'1d382dbc46ba8aa7f392d6a8','step:10',5,1,'main','request','see to it','keep_lesson','memory','{"text":"Be brief","about":"x"}',NULL,'done',NULL,'note','Keep a lesson','Be brief','','','',1,1,0,'','[]',0,NULL,NULL,'Lesson kept: Be brief','2027-01-04 02:04:01.823687','2027-01-04 02:04:01.883931','2027-01-04 02:04:01.893995',0,'[]',0,'{}');
INSERT INTO "action" VALUES(4,'person:1',0,0,'["step:18"]',1,1,'',0,'c3cc43cfd2180ec11352351d','step:19',9,1,'main','request','see to it','write_file','files','{"path":"notes/a.txt","content":"The boiler was serviced in May.","append":true}',NULL,'done',NULL,'write','Create a file','notes/a.txt','absent','5eb58abb09d7de8c76b0c6c0d62628fff0a1484c63ed57edb83aee86ff3f0af6','notes/',1,1,0,'','[]',0,1,NULL,'Saved notes/a.txt.','2027-01-04 22:04:05.197362','2027-01-04 22:04:05.257506','2027-01-04 22:04:05.268995',0,'[]',0,'{}');
INSERT INTO "action" VALUES(5,'person:1',1,0,'["step:21"]',1,1,'',0,'fd967540f4af2e3a7cec7946','step:22',10,1,'main','request','see to it','read_file','files','{"path":"long.txt"}',NULL,'done',NULL,'read','Read a file','long.txt','','','',0,0,0,'','[]',0,NULL,NULL,'filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler 
[Characters 0 to 5733 of 17500. For more, call read_result(result=5, start=5733).]','2027-01-04 22:04:05.311296','2027-01-04 22:04:05.314633','2027-01-04 22:04:05.490022',1,'[]',0,'{}');
INSERT INTO "action" VALUES(6,'person:1',1,0,'["step:24","origin:1"]',1,1,'',0,'1b52c41e3083227edce494e2','step:25',11,1,'main','request','see to it','search_documents','documents','{"query":"boiler"}',NULL,'done',NULL,'read','Search in documents','all your files','','','',0,0,0,'','[]',0,NULL,NULL,'[notes/a.txt]
The boiler was serviced in May.','2027-01-04 22:04:05.525926','2027-01-04 22:04:05.529161','2027-01-04 22:04:05.557950',0,'[]',0,'{}');
INSERT INTO "action" VALUES(7,'person:1',1,0,'["step:27"]',1,1,'',0,'3bff038e221528e5f3f64536','step:28',12,1,'main','request','see to it','add_skill','skills','{"path":"reports"}',NULL,'done',NULL,'irreversible','Set up a skill','weekly-report (reports/SKILL.md)','7fe1c294e1255cabd4ea063c92fb5a122ebdca13edda3fb8e4fff7232bd4e499','82237217aace33d5d4408ee1edbaaa196b4e66c7f338fd2f3f18712c50aefcd0','',1,1,0,'','[]',0,2,NULL,'The skill weekly-report is set up.','2027-01-04 22:04:05.583745','2027-01-04 22:04:05.667397','2027-01-04 22:04:05.675386',0,'[]',0,'{}');
INSERT INTO "action" VALUES(8,'person:1',0,0,'[]',1,1,'',0,'af7a3677d35f7536dc930ce4','command:af7a3677d35f7536dc930ce4',NULL,NULL,'','command','','/new','','{}',NULL,'done',NULL,'irreversible','/new','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 22:04:05.707473',NULL,'2027-01-04 22:04:05.707383',0,'[]',0,'{}');
INSERT INTO "action" VALUES(9,'person:1',0,0,'[]',1,1,'',0,'bb8821aa92d6a926f14917f0','command:b9d76f941a4cb202',NULL,NULL,'','command','/agent','set_agent','agents','{"name":"scout","persona":"Finds things out"}',NULL,'done',NULL,'irreversible','Set up an agent','scout','Finds things out
Skills: –
Tools: all
Model: the default, usual','4f7a8aaebf547df671c702b3c0f8556badfa405dbf3829365cc3b0df50493a7a','',0,0,0,'','[]',0,3,NULL,'The agent scout is ready. /agent use scout switches to it.','2027-01-04 22:04:05.716505','2027-01-04 22:04:05.747215','2027-01-04 22:04:05.756092',0,'[]',0,'{}');
INSERT INTO "action" VALUES(10,'person:1',0,0,'[]',1,1,'',0,'4b65c80f56dbf58810d05fe6','command:c3cedc78f48bfbf3',NULL,NULL,'','command','/run flow','run_workflow','team','{"name":"flow","inputs":"","when":""}',NULL,'done',NULL,'irreversible','Run a workflow','flow','66a554cf6ea793a80b76c5f2111e3160e2e335371496cbe92e285d40846f5a00','e49326797ef7fa6143b7d1a3e9bb801630db42168585ea8865470c9dd8b5cf69','',0,0,0,'','[]',0,4,NULL,'Task 1 has begun. /tasks shows it.','2027-01-04 22:04:05.769531','2027-01-04 22:04:05.839233','2027-01-04 22:04:05.879868',0,'[]',0,'{}');
INSERT INTO "action" VALUES(11,'person:1',0,0,'["list_item:1","list_item:2"]',1,1,'',0,'27d1f1f2189defdb21643141','command:642ec5c8a3117449',NULL,NULL,'','command','/list','add_to_list','lists','{"name":"shopping","items":["flour","yeast"],"space":""}',NULL,'done',NULL,'note','Add to a list','shopping','','','',1,0,0,'','[]',0,NULL,NULL,'Added to shopping: flour, yeast · shared with your household (Alice, Bob)','2027-01-04 22:04:05.958540','2027-01-04 22:04:05.969051','2027-01-04 22:04:06.012806',0,'[]',0,'{}');
INSERT INTO "action" VALUES(12,'person:1',0,0,'[]',1,1,'',0,'2c20a020ba9f7bd022a3d975','command:2c20a020ba9f7bd022a3d975',NULL,NULL,'','command','','change_settings','settings','{"quiet_hours":"23:00-07:00"}',NULL,'done',NULL,'note','','','','','',1,0,0,'','[]',0,NULL,NULL,'Quiet hours: 23:00-07:00','2027-01-04 22:04:06.024073',NULL,'2027-01-04 22:04:06.024009',0,'[]',0,'{}');
INSERT INTO "action" VALUES(13,'person:1',0,0,'[]',1,1,'',0,'0a5d2161fcf6b2ac751c0f23','command:0a5d2161fcf6b2ac751c0f23',NULL,NULL,'','command','','/privacy','','{}',NULL,'done',NULL,'irreversible','/privacy','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 22:04:06.166021',NULL,'2027-01-04 22:04:06.165915',0,'[]',0,'{}');
INSERT INTO "action" VALUES(14,'person:1',0,0,'[]',1,1,'',0,'0a72f5e51491430399715583','command:0a72f5e51491430399715583',NULL,NULL,'','command','','/mute','','{}',NULL,'done',NULL,'irreversible','/mute','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 22:04:06.185267',NULL,'2027-01-04 22:04:06.185176',0,'[]',0,'{}');
INSERT INTO "action" VALUES(15,'person:1',0,0,'[]',1,1,'',0,'63d53a7a3a9fdb33698fee76','command:63d53a7a3a9fdb33698fee76',NULL,NULL,'','command','','/mute','','{}',NULL,'done',NULL,'irreversible','/mute','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 22:04:06.191437',NULL,'2027-01-04 22:04:06.191359',0,'[]',0,'{}');
INSERT INTO "action" VALUES(16,'person:1',0,0,'[]',1,1,'',0,'fd4370a4f73f79bdb10d901f','command:fd4370a4f73f79bdb10d901f',NULL,NULL,'','command','','/share','','{}',NULL,'done',NULL,'irreversible','/share','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 22:04:06.206088',NULL,'2027-01-04 22:04:06.206027',0,'[]',0,'{}');
INSERT INTO "action" VALUES(17,'person:1',0,0,'[]',1,1,'',0,'5e43a2ba98ce42ac70807298','command:5e43a2ba98ce42ac70807298',NULL,NULL,'','command','','/invite','','{}',NULL,'done',NULL,'irreversible','/invite','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 22:04:06.220551',NULL,'2027-01-04 22:04:06.220484',0,'[]',0,'{}');
INSERT INTO "action" VALUES(18,'person:1',0,0,'[]',1,1,'',0,'4454a4258347959ca7eff47e','command:f437aff0bdc7981b',NULL,NULL,'','command','/connect safe','connect_account','accounts','{"service":"safe","credentials":1}',NULL,'done',NULL,'read','Connect an account','safe','','','',0,0,0,'','[]',0,NULL,NULL,'Connected Safe: attic.','2027-01-04 22:04:06.252665','2027-01-04 22:04:06.259508','2027-01-04 22:04:06.271579',0,'[]',0,'{}');
INSERT INTO "action" VALUES(19,'person:1',0,0,'[]',1,1,'',0,'421831c01db43190e8a45568','command:421831c01db43190e8a45568',NULL,NULL,'','command','','/permissions','','{}',NULL,'done',NULL,'irreversible','/permissions','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 22:04:06.307223',NULL,'2027-01-04 22:04:06.307129',0,'[]',0,'{}');
INSERT INTO "action" VALUES(20,'person:1',0,0,'[]',1,1,'',0,'0ddc5967ac2119f97b40b651','command:6101b4f4619ed74b',NULL,NULL,'','command','','forget','data','{"words":"(forgotten)"}',NULL,'done','stopped','irreversible','Forget','','','','',0,0,0,'','[]',0,5,NULL,'Forgotten.','2027-01-04 22:04:06.682667','2027-01-04 22:04:06.788332','2027-01-04 22:04:06.878502',0,'[]',0,'{}');
INSERT INTO "action" VALUES(21,'person:1',0,0,'[]',1,1,'',0,'fa34364e7d0b3a32e11b15e5','command:9c65a2b2e601081a',NULL,NULL,'','command','/remind in 2 days water the fern','set_reminder','reminders','{"when":"in 2 days water the fern","text":"water the fern","until_done":false,"only_me":false}',NULL,'done',NULL,'note','Set a reminder','water the fern','','','',1,0,0,'','[]',0,NULL,NULL,'Reminder set for Thu at 06:04:06: water the fern','2027-01-04 22:04:06.912690','2027-01-04 22:04:06.917832','2027-01-04 22:04:06.939543',0,'[]',0,'{}');
INSERT INTO "action" VALUES(22,'person:1',1,0,'["step:34"]',1,1,'',0,'6782ac6aafc61c29dc7a0191','step:35',16,1,'main','request','see to it','write_file','files','{"path":"waiting.txt","content":"approved after the upgrade","append":true}',NULL,'pending',NULL,'write','Create a file','waiting.txt','absent','7f7d9cd1607db45efb5ebf02f6967ed36fef3cd2e3c6d4efb41f4b2812d95712','/',1,0,0,'','[]',0,6,NULL,'','2027-01-04 22:04:06.968113',NULL,NULL,0,'[]',0,'{}');
CREATE TABLE agent (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	person_id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	persona VARCHAR NOT NULL, 
	skills JSON NOT NULL, 
	tools JSON, 
	model VARCHAR NOT NULL, 
	preset VARCHAR NOT NULL, 
	removed BOOLEAN NOT NULL, 
	CONSTRAINT uq_agent_person_id_name UNIQUE (person_id, name), 
	CONSTRAINT fk_agent_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "agent" VALUES(1,'person:1',0,0,'[]',1,'scout','Finds things out','[]','null','','usual',0);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0011');
CREATE TABLE approval (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	card BLOB, 
	private BOOLEAN NOT NULL, 
	offers_always BOOLEAN NOT NULL, 
	is_open BOOLEAN NOT NULL, 
	outcome VARCHAR NOT NULL, 
	expires DATETIME NOT NULL, 
	CONSTRAINT fk_approval_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_approval_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "approval" VALUES(1,1,1,'',0,NULL,0,1,0,'✅ Approved, from now on too. /revoke takes that back.','2027-01-05 22:04:05.210234');
INSERT INTO "approval" VALUES(2,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:05.632081');
INSERT INTO "approval" VALUES(3,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:05.724780');
INSERT INTO "approval" VALUES(4,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:05.815025');
INSERT INTO "approval" VALUES(5,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:06.730301');
INSERT INTO "approval" VALUES(6,1,1,'',0,X'71C342818BC33349A4DAC99497AAE856A0DB1314C0C96CB8B015BEA6E04C49DC38A9D9380EEA77E959FAE5A7474E62D11AFFE0201FA88C2B80140B252067DFD958B10FCBF08831E89E72FB8157B0983EC1D10D2CE56390D19BAC16268C73BA2157F287FCEC2B2A71D08632CC8B32E459B42F56320E0B755021A13A7B86289E42CB1FAEF9A70C645D3205850C57CCDE0FDEEDF2D3D151946FBABBA7F1808C79A934E0C47374972DF8CDB9C43B2AABBEA9AB05D65D26706E65C8F2394802D21634AC713462EF12BAC069F7B065B48F8131A4CF8A0D9EFF35D775C34361AD7D31AEFBB712DD1C1D53D7EB82031CACAB7BA2D5F7D931E39FF95AA9D78EF8E17C207339AA7154DB8CFF6F027563FE6D08A0DBD9F011C80A09B6591051BD2CA4FED92A17A00E67013B98C71D6673EC676E2F53B61D18766297AC14CEDF741DDEFDC78BB21BD13FEE1BA4543867F96756543198FFF39389D61E991F889BBB0591C6C29548202FE933704E13637394E5C35CCD1AE7C12733340D8F288CD4139CDE19E0C726D2E7A083F4863E9A1387A6A32A482F6DD3AA565C4EC34B52C8CEE048A9264F5DF70F272A7DAFE90363823A9255FCD4FAB2F2276E2ADD7BD3239B28A9D740491FCB68300A7A9BF1CD',0,1,1,'','2027-01-05 22:04:06.980525');
CREATE TABLE artefact (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	task_id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_artefact_task_id_name_version UNIQUE (task_id, name, version), 
	CONSTRAINT fk_artefact_task_id FOREIGN KEY(task_id) REFERENCES task (id)
);
INSERT INTO "artefact" VALUES(1,'person:1',1,0,'["stage:1"]',1,'a',1,'stage:1','drafted','2027-01-04 22:04:05.927798');
CREATE TABLE assigned_task (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL, 
	group_id INTEGER, 
	task VARCHAR NOT NULL, 
	owners JSON NOT NULL, 
	done DATETIME, 
	"before" JSON NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_assigned_task_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT uq_assigned_task_key UNIQUE ("key"), 
	CONSTRAINT fk_assigned_task_group_id FOREIGN KEY(group_id) REFERENCES chat (id)
);
CREATE TABLE audit (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at DATETIME NOT NULL, 
	person_id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	tool VARCHAR NOT NULL, 
	payload VARCHAR, 
	salt VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	previous VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	signature VARCHAR NOT NULL
, chain INTEGER DEFAULT '0' NOT NULL, position INTEGER DEFAULT '0' NOT NULL);
INSERT INTO "audit" VALUES(1,'2027-01-04 02:00:00.160980',1,'admitted','','{"target": "1001", "person": 1, "via": "config"}','5614f6c324060684f21f3a370ea67a19','abe705af0e4a52b0f5046ee0a9ca78b7502edb509f67c466ae1849868d1ec44b','','64ee9411fd43d7a35b1d0fb685c59ec711cdb64b57cfda67f9f78994b438e395','2e106902e5323382a541935aa1e2617fe967c7b87c8c4e24b97edb95f13e31823a87869d9589001a354ec36dba056e598984d901d62a8d9a59a2c417d387f90a',0,1);
INSERT INTO "audit" VALUES(2,'2027-01-04 02:00:00.164083',1,'admitted','','{"target": "1002", "person": 2, "via": "config"}','69aef71582d5eaac4664c0f096071f8c','d956d6d5eb37eb0100d3d1453a9a59bb606cc0af53b0cfebe3a6c7bd5a4f2fad','64ee9411fd43d7a35b1d0fb685c59ec711cdb64b57cfda67f9f78994b438e395','5d86682d3725c4e9d560bcbc2ea61a9d034b0139c5d0d6293ff1e12bbfd67ea6','c807ca1e9c57d430f0979426cdd7d5db71d80b054d8dfafa11156952e65a409e',0,2);
INSERT INTO "audit" VALUES(3,'2027-01-04 02:00:00.164083',2,'admitted','','{"target": "1002", "person": 2, "via": "config"}','e4782106a91144cec59e8d91d0d2346a','4f8b036958d049342aa0bd76b9ab4c30f82e6f79a20012c21bf35e1ed2bc942c','5d86682d3725c4e9d560bcbc2ea61a9d034b0139c5d0d6293ff1e12bbfd67ea6','ac64d15237975c7b1c3a4f601e3ad9865c4fd1adbf238834997e5de6ba4cd42d','61485b4c4acf6526571496fec52f41d787fe59ae542a8f9de9bd3481eb06c9f6fa0e992997664794320051f201c0c12a5ec363043620c8c74f6788ac832fff0c',0,3);
INSERT INTO "audit" VALUES(4,'2027-01-04 02:04:01.868825',1,'started','remember','{"target": "The dog is called Rex", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 2, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkwMjgyNDEsImV4cCI6MTc5OTAzMDA0MSwianRpIjoiMiIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6InJlbWVtYmVyIiwiYXJncyI6IjczODUzNDZiZjc4ZGUwMjc5OGU5Yjc5NGVjNmEzYWY5NmEyZjk1Y2Q1Yzg1YzJjYmQ0NjYxN2MxZDBiMDU0ZTYiLCJ1bmRvIjpmYWxzZX0.pIMw_u9YmRS1qQqeZiVuygPVZIY0Fp5-vhduW5t6Aui1VR5xf3YRMh9rVdjDY2GjIOLp5EZ2HmqFIcog6o0XAQ"}','fdd1e1ccc0b25dafc86b02421d976804','01e57b77196d590c1dacb4a8d2ee2f82123ba2968f724d991c013a099b679e7f','ac64d15237975c7b1c3a4f601e3ad9865c4fd1adbf238834997e5de6ba4cd42d','252856b52b4db9d4eed225039bdb8aeb3c6c97adf5cc7600bcbc15613048fc08','d7746a9b7b85513c9b7f4a604a3e382bc9699f50cb3b71c5f46a22dcf4939335cb90cdd1ed82f2d26410b4c9dc8b8320785eb063e59e132f04d60882591dd804',0,4);
INSERT INTO "audit" VALUES(5,'2027-01-04 02:04:01.881159',1,'done','remember','{"target": "The dog is called Rex", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 2, "by": "policy", "outcome": "Remembered: The dog is called Rex"}','960a3c8b6133a602830479ba6adb57e0','acd0bbe96e6254093513208f6633ef3cc75686a0630e9e70c8ab722f11d648d3','252856b52b4db9d4eed225039bdb8aeb3c6c97adf5cc7600bcbc15613048fc08','768fc05f65ab2cb52a17ab2910e4009091a428ae03198faeb0954b6f8330a982','1ac4b79b285670edf98f31fd0220ddbefa0cfda100c0702f297f444c0abadba0d5e2cf1d47bd935e3b2b1d0acc25d08a5abe95a7a5e8c39d0197a43341fb560a',0,5);
INSERT INTO "audit" VALUES(6,'2027-01-04 02:04:01.885332',1,'started','keep_lesson','{"target": "Be brief", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 3, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkwMjgyNDEsImV4cCI6MTc5OTAzMDA0MSwianRpIjoiMyIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6ImtlZXBfbGVzc29uIiwiYXJncyI6ImYxYjI0OTViNTkzYzJkNGIyZGUyMzE4M2MyYjUzY2JjYzI3NzY0OGFiMzkwNzNkNjhhNzg3N2JhODJjZGRjNGUiLCJ1bmRvIjpmYWxzZX0.Wfe66TeMNsovplG3C7qJy86pi3wh5JURdcuW7ixwFBaGp6jrS_8g8ZFXR1x1cJlnHGUC8bt_N4e936WO23m_Bg"}','7f8b1bc349bef1f882e57cfa89ae32fe','7ce9935f052ffebb9864bfa4cd83a8bf46e130bb48e78233513a7fa7dcf89815','768fc05f65ab2cb52a17ab2910e4009091a428ae03198faeb0954b6f8330a982','b74d2210f97252cf8181b41cd6ff2fd2916fe28323632be55378139b996a786f','ee2717d0e1af95a23d4d6aae9aca1f65d1e216c5a76d20dd29c71de2942ba8aaea475c9122079c41dbff80c17897ef9a84ac0df0cf6e0927678ae96bcbb14a0e',0,6);
INSERT INTO "audit" VALUES(7,'2027-01-04 02:04:01.895250',1,'done','keep_lesson','{"target": "Be brief", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 3, "by": "policy", "outcome": "Lesson kept: Be brief"}','fd8ab5ca40cc00d0e623255e2b870227','72d00052cf79b9601c7680f90b7fd705769fad02706da1fa20ea6cf83203dd29','b74d2210f97252cf8181b41cd6ff2fd2916fe28323632be55378139b996a786f','feb91e06a10b1937600781fa8a96b62c0d2ca482da84a2c3bcca407a460dc2dd','6c57662a460a348aa2062da8f9605a0a97bd3c0b610710667857f3a741f86354060ca0eea53b1213d5d7dd190f8b1ab1c2ca9717b779502e17b6a365ebbe8b0b',0,7);
INSERT INTO "audit" VALUES(8,'2027-01-04 22:04:05.212922',1,'asked','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 4}','14c85436067f911abea87e8eee1f7441','40384e4950f6e15ec150dc12d53b6107d6bef04eeb49e9eeed642d545f29d5ac','feb91e06a10b1937600781fa8a96b62c0d2ca482da84a2c3bcca407a460dc2dd','80f294a421dc6298cb2ed95b984e3d2226945b8b0172d3e3449e577c54276ba1','8832ad4cd5d3b877e52ced7fd29ddea2e35d28fd66c62072541f03be61bcfc0218f12672ef9614cda8c13ebe6d838bed203f0d6784efc2f2385458e75460f70f',0,8);
INSERT INTO "audit" VALUES(9,'2027-01-04 22:04:05.230076',1,'approved','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 4}','e329dd85d8a95b46b811544c0b9304db','60aa6dbad8546210c6152d49285b536f59a8b8dfed6833ea83d175e57e1329b6','80f294a421dc6298cb2ed95b984e3d2226945b8b0172d3e3449e577c54276ba1','ae28e034ce0a025f4517259ea215ba82c0d50ab87ab355b764f8548c43f7850d','6fed5af8f90f5ecb90eaf5652d13ca844e3f8817d3e51fe300c01e968e034b59212de49cfaeea110bb1dfce7239bc71fd23a13e64ef5a5c63f8bae2df32f4e02',0,9);
INSERT INTO "audit" VALUES(10,'2027-01-04 22:04:05.231926',1,'granted','write_file','{"target": "notes/", "where": "direct", "grant": 1}','e11b152163aee9b91d5266492f2c88a0','3810f9dcdc43869f25b328606044f31940ac080cb84414300b99159c02201319','ae28e034ce0a025f4517259ea215ba82c0d50ab87ab355b764f8548c43f7850d','1007762537ef230ddc473dfdcf6fb564103b6a221fec5ad7be5e38f98cfe10e0','14ac9676e7d456523e479737b32adc4884601e3129b9665cb55ebc2377b14ce1731ead75885e15a377f1250a235e21b6e508194657926fe18b6bbef401762b0d',0,10);
INSERT INTO "audit" VALUES(11,'2027-01-04 22:04:05.259000',1,'started','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 4, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDUsImV4cCI6MTc5OTEwMjA0NSwianRpIjoiNCIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6IndyaXRlX2ZpbGUiLCJhcmdzIjoiMjM3M2I3MDNiYjAwYjE5YzViZTMzYmVmMDA4MjBjODFjYTI5Zjg2YzQzODRkZjE0MjNlNjViYzE4OWQzNDlkNSIsInVuZG8iOmZhbHNlfQ.uhbt0a6QnYJmoYghQ8Fyym-jACsFw5DZVYxagoVWkVIy3jwrvv2NvQEd1dmeg4-rXqFQEe4xU2_OeJZ15_6kAg"}','0cf1b1c93d20fde1b645cfaa032f1d59','f7d08f3623ef498957b022a8842c4536184b02933b0521830135533893d53396','1007762537ef230ddc473dfdcf6fb564103b6a221fec5ad7be5e38f98cfe10e0','30ec37d8840f48912d83d0ef694ae469e65a476881170e0a8ab1c795df52c2a0','b97f076b45116c45def3de2b49165e5fbd831cb591fa6ab2fa1ae614fec924392ff33b36857189e36abe79877eabf4e9530fa460b10fc190e4bba501c19bb809',0,11);
INSERT INTO "audit" VALUES(12,'2027-01-04 22:04:05.270036',1,'done','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 4, "by": "button", "outcome": "Saved notes/a.txt."}','b81e2885364cc054e1fabec29be3269f','29657fef13324e8870125ab8f3a9cb841ee5d92cbbf0683f6aa4f62c813aac8c','30ec37d8840f48912d83d0ef694ae469e65a476881170e0a8ab1c795df52c2a0','7375cecc67cab00598f40da843348196ce3dc082d32d1c716d9cff47026a34c8','bd0ad07531558ac1c033fe7c0a6cea3787f63da474108aead25b7e0624cc1a0141a918f41ba37986f0c8b55ea9b682509fae021940f55643c717f7cd44881000',0,12);
INSERT INTO "audit" VALUES(13,'2027-01-04 22:04:05.493581',1,'done','read_file','{"target": "long.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 10, "action": 5, "by": "policy"}','793c27d64ed89032f3ff97a94447d63d','64263aff90df813b0941f2b9df4dc932fe9fd1296ad4fc19b3e854bb67243d1c','7375cecc67cab00598f40da843348196ce3dc082d32d1c716d9cff47026a34c8','a6d6fd749e425238eff935040697d2029885d13889f332bda21a78f1d3bf6665','53759ec944677f35993f37f5bda1d358f32c333ca7e877a622bcc5c59e3cec7dea736c69401139992d96a14a54973784241f6a69509f6f34a9ac24b664f21e0a',0,13);
INSERT INTO "audit" VALUES(14,'2027-01-04 22:04:05.559333',1,'done','search_documents','{"target": "all your files", "where": "direct", "why": "request", "note": "see to it", "app": "documents", "agent": "main", "turn": 11, "action": 6, "by": "policy"}','04ffc900761d949d05794c14fd84491f','cdd62b76874d1f24c4bf07e990c296f60ff97a9cf1160984afc5f759cd6b31bb','a6d6fd749e425238eff935040697d2029885d13889f332bda21a78f1d3bf6665','370355bd51acd4d94e8881443d24c70bd7cae81f772a8c404976d14234c882e0','1fcf7252e8b92a0d7a264435fef3ceb82f83976cd73a9077bac90bcf6d38f12df04753d67e35bc984a059bc10ca05207a3a0996b08b44447bd8b29731c501b08',0,14);
INSERT INTO "audit" VALUES(15,'2027-01-04 22:04:05.634201',1,'asked','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 7}','c17c6b482cab9abd680d3403cb06c008','6bdaf99eddd5b092059b23526057f3039b5f34ca9a3e59372a4a0738d12801bc','370355bd51acd4d94e8881443d24c70bd7cae81f772a8c404976d14234c882e0','a117205f54a83d6831c143940d405cc1c6ee5f8e0641c872e8980296d2282d07','66e82a1c632a4d3879340c9f6ded7a1f65424990b6061be1347bc548cd8ac5f308f78f7b376cbb63535cf4004768b5de4d5bfa447c9feb4eed12d064b38a3c06',0,15);
INSERT INTO "audit" VALUES(16,'2027-01-04 22:04:05.649330',1,'approved','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 7}','e71fbe0ed6f6c6137095e6fd2b48b277','40f7afe04958e9b607056dde60b517c971e04ca0a2c5b48a5b75f847c7a0f95c','a117205f54a83d6831c143940d405cc1c6ee5f8e0641c872e8980296d2282d07','a19447d06665d8981036e0e474b6f6b040ef40a763e65585f313325465012952','aa187451845db6e25f60aa872070dd3e792294b3e60007ab9fd689511e79ab2dbaeaffa03aa2f6fb45dfde5a1a9d93733024e562c4d9a6de5cedce49ad620903',0,16);
INSERT INTO "audit" VALUES(17,'2027-01-04 22:04:05.668405',1,'started','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 7, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDUsImV4cCI6MTc5OTEwMjA0NSwianRpIjoiNyIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6ImFkZF9za2lsbCIsImFyZ3MiOiJmNTc4YjIwNjliOWI1MGNhOTJhMjIyNzI2NGE1ZDMxYmRlYzFhMGIyZGFjMGEzMTRhNzQ3ODQ2MjMwZTc3YTM1IiwidW5kbyI6ZmFsc2V9.KvqMQvdicSH2HP0Oeg6kKvX22Zz8DaXLKk0KvUuKCqZq51Q_jn2QRO0GwUUZnun5YOMZcA3O00ezZJnBgx68Bg"}','24560e46f6e3abbcbe586356c3b3a2e7','c82e3866683267cf0ae5e34835cfbb96458eefcfef42a58a4ef717148ec6c32e','a19447d06665d8981036e0e474b6f6b040ef40a763e65585f313325465012952','327dc5ea230e9dffd062fd048adfb79507639bd08df5d1857e53d7a496b658c2','fb3b81d493683fe5a9d292faca88dbd383ad171d522b07ef127be3cfa61767f7d7456f65c3ee54dcf63a6e0c240f9ee5a6b6c814b552e5be9cf3d69c785ab607',0,17);
INSERT INTO "audit" VALUES(18,'2027-01-04 22:04:05.676206',1,'done','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 7, "by": "button", "outcome": "The skill weekly-report is set up."}','f11f949fde28401a90e0609af13a1c0a','9c76eb4d9b9678ad0172536c523af5e720b7338e882addbcca6542dfc1ef9f1a','327dc5ea230e9dffd062fd048adfb79507639bd08df5d1857e53d7a496b658c2','4634d2e70812f90242fff3620adcb3fcf8dd0e7876546bb8935f660e2c4722b7','63a9a2736466273f73c0cb9f9f84d0a7acef8cb7fa710f96ef9697f2f2540681981bba5117f6547990a824ebdb46e082af7921b48f86e7602b1010c9dcaf060d',0,18);
INSERT INTO "audit" VALUES(19,'2027-01-04 22:04:05.725686',1,'asked','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 9}','0673d4a5da2054d54accf037662ce871','5ad7ab9076a3bf8b71f512aa107aa565b8cccefeb623a55b111933bdeffb1fa4','4634d2e70812f90242fff3620adcb3fcf8dd0e7876546bb8935f660e2c4722b7','4c21840d5b25149de8e572d1ddfa24b9c03d013047a35d8a6c7ddfe8e933cf84','e0d0d221d95d094457f154f0db966e2fc9040d6778bfab51b0543b4a45ae7b41d0561c44af7fae0a85910a1b6bdfb4197cba96240d189a3884af5f35da8a5c0a',0,19);
INSERT INTO "audit" VALUES(20,'2027-01-04 22:04:05.737019',1,'approved','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 9}','5cb0a6da29929abf8cac416849534795','214b8af6e015facf2b45dc9c794a608df9f7423c22d6fa48ec4fb1dddbceed86','4c21840d5b25149de8e572d1ddfa24b9c03d013047a35d8a6c7ddfe8e933cf84','b9f7cbed4a15f74d6bfabfe2677630925996ce0e695b44011adc86227cc2a84e','fcbec1a0a977180b4d4564c5bbb1cecfd4ee6b1ba3cd7264c8499b366e58234a84825cea09e52e6e1d18a4f95912e611500444fc50f887d0beacde86712e0a07',0,20);
INSERT INTO "audit" VALUES(21,'2027-01-04 22:04:05.748983',1,'started','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 9, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDUsImV4cCI6MTc5OTEwMjA0NSwianRpIjoiOSIsInN1YiI6IjEiLCJ3aHkiOiJjb21tYW5kIiwibm90ZSI6Ii9hZ2VudCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6InNldF9hZ2VudCIsImFyZ3MiOiI4NDhjOGNmYTc1ZTYzZTFlOTMxZDQ5MmRmZGE1NWMxYTQxNjI0Nzg1YmQzZmZhZDI0MjQ4Njc5YjljMWQ4NDJmIiwidW5kbyI6ZmFsc2V9.RNeZmuF_QalwBfjOBOJPPjT1DpIYWAi8YXGGxTQ0TTJAHqSBCQWArlCemSVEW--c3gEKfPjacW-1_PLuizJUDg"}','29effeeaeb75f2c9efd79fb2d149e6fd','6605aa8e6c17d78b808b92680a996158eb1220113168ed461a425ff67ae57251','b9f7cbed4a15f74d6bfabfe2677630925996ce0e695b44011adc86227cc2a84e','05ccc7ecd8221c520eceb7d0e0abbf6a0ac14b9fdb63981c3388cd19ec84628b','ff47e7ba4a3539d32c60b583a4b674bde2ffdeb931dd74350d5117d843928bf0d85164b57ed9e03168284ee013b54a55a116f3f144072a2ac81daa488e37210e',0,21);
INSERT INTO "audit" VALUES(22,'2027-01-04 22:04:05.756987',1,'done','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 9, "by": "button", "outcome": "The agent scout is ready. /agent use scout switches to it."}','8973157d0adc59a99494c5b1202cbee7','5dcc81a93b9f5c8b72b6dac244f67b9233a6d4f7d52e90b55c7500cc485ab525','05ccc7ecd8221c520eceb7d0e0abbf6a0ac14b9fdb63981c3388cd19ec84628b','7ee6ddba8bc0f11486cf8fc248063562a4778614f91e51e7e8d093b3dba4c56b','473e8b32aee9fd8dc10d5e55c797e4fa204bbcfc5d7ea1b2f2e821d8fdecbab1b502feb5a5a3b18eca98b3dd7ea79d7a028567148dffd2d35fbfbd3854176900',0,22);
INSERT INTO "audit" VALUES(23,'2027-01-04 22:04:05.815599',1,'asked','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 10}','2177d9431b749305b69c9c17fb419bc2','9c014e6ce8055d833731205245711d472d8e5bb024c75af667c37fa3e134f0b9','7ee6ddba8bc0f11486cf8fc248063562a4778614f91e51e7e8d093b3dba4c56b','9a4dc29017ba4eb5f933ba7c2ed213f24c89c2d85932eec057a56dbf31cc5dd5','546f549e65fd18d01d5eb486a285a180fa45876823f9837628469d06050395a837d1e06238feca177b468ab1b9191a35832fff53a72560d86cf6a79d396ebe05',0,23);
INSERT INTO "audit" VALUES(24,'2027-01-04 22:04:05.825095',1,'approved','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 10}','e36a5d247cebd977d58bd759ca534124','28379caa0dce8b6d72283e01b7290a322fdad82c57b1ff1d834adcfbd3805271','9a4dc29017ba4eb5f933ba7c2ed213f24c89c2d85932eec057a56dbf31cc5dd5','29c30bf182db1d8bb95e147f65d2f78d8abd259e67bf35aaadd7cafd220621a9','40773f27625450bd05397d33d5ffe7325250c78b5aa31a5b4e720d6c98f92498b37cf0ef3a3b076dbfa0e23d02505256cdfb027cb0007102b8439d1df551510a',0,24);
INSERT INTO "audit" VALUES(25,'2027-01-04 22:04:05.840229',1,'started','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 10, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDUsImV4cCI6MTc5OTEwMjA0NSwianRpIjoiMTAiLCJzdWIiOiIxIiwid2h5IjoiY29tbWFuZCIsIm5vdGUiOiIvcnVuIGZsb3ciLCJ3aGVyZSI6ImRpcmVjdCIsInRvb2wiOiJydW5fd29ya2Zsb3ciLCJhcmdzIjoiM2NmNDI0MjI2MTJjMDY3NDc3YzA2ZGM2OTdkYWUxZTZkYTI5YzJlNjczMjE5NjIzMjJkNDUwN2UyOGFmZjlhNiIsInVuZG8iOmZhbHNlfQ.Rv6sjSv-XAZfWvR9PhUCyyOjgvBfdVKxU5XYL-p2D13oi85hnVR-sDzVDr1ZdPadVVlEwCXXSFk4qsFDVicEDw"}','89d144b0b9715b55c79a812a498571c3','68a76f49daa8d1ddd5aa93e7a177de725ac0dffd72f7fcb0e72b19ccdf87db08','29c30bf182db1d8bb95e147f65d2f78d8abd259e67bf35aaadd7cafd220621a9','3b88cce4dbcff97f8185807983f16532315e814d1f752e45fa8dd7b71b0bf923','13c26a3f8b0294c8783dc0ca29a660fa0be2454b5a34f9ee3e1274903b05f12302d22bc942c0c0d553afb2172d104f09a9b0c537bc59665d37859ecd992a9409',0,25);
INSERT INTO "audit" VALUES(26,'2027-01-04 22:04:05.880994',1,'done','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 10, "by": "button", "outcome": "Task 1 has begun. /tasks shows it."}','636fceb7e7255dd68734c90d26e62dd5','79cc1737073fb859cee59f04e7a040e2154258654cc042e35e2b01fb44078a43','3b88cce4dbcff97f8185807983f16532315e814d1f752e45fa8dd7b71b0bf923','78380a7469271f048a520d61b9b4d7ea10f10b9d244bd75ff2f1e42700de7ef7','0a1f83f0b9dc2534b96e63b447b8fbf0282a3b3c016a2e9cfedb3814757e30c21355d1b605e151b2965a96219f86df823079b7d2d00e78613e8bf5828f47010e',0,26);
INSERT INTO "audit" VALUES(27,'2027-01-04 22:04:05.969997',1,'started','add_to_list','{"target": "shopping", "where": "direct", "why": "command", "note": "/list", "app": "lists", "action": 11, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDUsImV4cCI6MTc5OTEwMjA0NSwianRpIjoiMTEiLCJzdWIiOiIxIiwid2h5IjoiY29tbWFuZCIsIm5vdGUiOiIvbGlzdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6ImFkZF90b19saXN0IiwiYXJncyI6ImYyZTg2MGY2ZjIzMzYwZmVjMTc4MTg4NzJiODUwYmY2YjZmMzY3ZDAzMmYzZmU3NGQ4NDBiOTc0MzkwMDEyODkiLCJ1bmRvIjpmYWxzZX0.pWZpwmkszQP_c48jR2hdArwbojzNOYOxBcoxdCI4Uq4HVzkdKXVKo-84HdpR49rGf-06S0cg5Tme6b8jfm08AQ"}','7d080815a1ecdf6739a908ab6df1be29','bff33dc34733a91f12bfadfcc8ca756a602277826e7e02b6a2e3ad95bc39e4d1','78380a7469271f048a520d61b9b4d7ea10f10b9d244bd75ff2f1e42700de7ef7','5a725f923bdb76e7bd2163d406de6f51c5999fcc736e8116238f7b79e7b99339','1d44f7f0657207dea570facc48e098ab3d599b8e5b60cad273e2c5fdd7bea06e21233ae2a9d9d01bde84f11cc4db223e5377d0aeb7b4be23c681b9a8a518e009',0,27);
INSERT INTO "audit" VALUES(28,'2027-01-04 22:04:06.015069',1,'done','add_to_list','{"target": "shopping", "where": "direct", "why": "command", "note": "/list", "app": "lists", "action": 11, "by": "policy", "outcome": "Added to shopping: flour, yeast · shared with your household (Alice, Bob)"}','9d49edc390f60da2c6e0f45fc511e7b2','35893263a214f098e61b1d33263817596e02625a70d8a573b7ccd40142deeb25','5a725f923bdb76e7bd2163d406de6f51c5999fcc736e8116238f7b79e7b99339','5803ac621da5b57d1dc249016400f8dbd60680177d068ed87f22e1657e830448','be0d8c84cb42811a403b402ffa68c54ff5b6f7c7e7d760d5c77d433d03f3629b9c5ebb267f19332d328aa49053eb32c5b66014a2639f46e439d1ad5cd4c84c0a',0,28);
INSERT INTO "audit" VALUES(29,'2027-01-04 22:04:06.124785',1,'done','change_settings','{"where": "direct", "why": "command", "app": "settings", "action": 12}','9de69113240e3f193b234343267738af','ec1a0ea64262c18f8c54893b03296942601eb10f69d007c03ca2615910245d79','5803ac621da5b57d1dc249016400f8dbd60680177d068ed87f22e1657e830448','588885e81012cb06c3005cfbbe101c90c42a2bb894f845503660a236ddc76718','287c70366b86913b903e599de8b50ea68112273db73e7dc553168580b1c538162bb897d92001e5723c90c689ff38170bf54c89eb9fb544e2e5ad42076a997302',0,29);
INSERT INTO "audit" VALUES(30,'2027-01-04 22:04:06.137265',1,'blocked','send_to_cloud','{"target": "app:mail"}','61095bb2a82be6b06055a955561f54d7','967b50b6d8f48afe54937c6e469a7d171487db68b4feb677a1babe40ceb1f7b6','588885e81012cb06c3005cfbbe101c90c42a2bb894f845503660a236ddc76718','67725ebdffb5e9f9524469692b86164ae97a20eb90a5382e138797fd6e95cb25','dd23a5d89268b592666c0009598818690d0e6ac38f03d29e1d46d6264de2633864984cf233fa49683dc2800a4658a0751c7da5bd005022cbc648f423204f1c00',0,30);
INSERT INTO "audit" VALUES(31,'2027-01-04 22:04:06.187716',1,'blocked','','{"target": "questions from Bob"}','7a6ea802ea3cfeba2de99ae3b7e63a23','e6746f1a26feef455d99ff153c13d7c9512c290fb00312ae8bb97ca8ebaa8638','67725ebdffb5e9f9524469692b86164ae97a20eb90a5382e138797fd6e95cb25','fb7c00968831a9a5fe5e2f2a16d2a4f97c3b32f3026b57520afe22f4da1232bf','f47f087e985f44d56ef5774185152bd77ccafde5be48e2f1dcd2416456abee8e932dcd11659e2bf2cee93073debe8b38b9d047b80c0b2f1e9bbe3f768f587907',0,31);
INSERT INTO "audit" VALUES(32,'2027-01-04 22:04:06.192673',1,'blocked','','{"target": "messages and reminders from Bob"}','58f14a1b30d45adb94010ab1e566194f','f7563a18d4fea6bc9779f1af1d345a547e1895ae7c933d2a676d7ded3252fe3a','fb7c00968831a9a5fe5e2f2a16d2a4f97c3b32f3026b57520afe22f4da1232bf','dbdb8755a94f1716436406461820c05b8fce64fd5fbc49a8b369d799a3e72d9c','44b7251e444047950703e336a98dc268a21f9c167dbf4eaabd334076d2163f1881589b633298483b5c95a65410d5dd1e14abcf0016ac9950a30568fd5507d20b',0,32);
INSERT INTO "audit" VALUES(33,'2027-01-04 22:04:06.205590',1,'granted','share','{"target": "mcp.home → Bob"}','daf84cc0e395c9bc24f8746bcef0161e','225cb156ef266c55c69df8fa65dc8b77f05b3827c6e36eba0175b594e78c093e','dbdb8755a94f1716436406461820c05b8fce64fd5fbc49a8b369d799a3e72d9c','0127518784409195f0cda13befb48351610e54dc495b9f99405c1fa432a879ce','d7e073379d06d9fb340ed7638bb123bbaab3de60da90fb6ffa1f445a2c6c3a160b2e0b1908194f9d0bb543458254d561ccb697c8aaa3e126a9bab782f0dbc900',0,33);
INSERT INTO "audit" VALUES(34,'2027-01-04 22:04:06.205907',2,'granted','share','{"target": "mcp.home"}','6764db17f8b56310e3d2b25865158e28','857c0399e9dc5373405802a6151dd509fc57a1916dc58c1df6c1bbccd419218c','0127518784409195f0cda13befb48351610e54dc495b9f99405c1fa432a879ce','9ba08cd0b3b1afd04f758dad4a4b88a31528a1f9aecfeffb2ccb304fabeec6a5','20bbbceb64856ed57653a7a6def528e6aaabb1c46722cd69ad9a7abf6f6e359d57242f8b11a3b1f380b20b1c1c3944fbf73491ab11271d793c4a83306ffbc70c',0,34);
INSERT INTO "audit" VALUES(35,'2027-01-04 22:04:06.220225',1,'invited','','{}','0553b3d31a9471c3666adf3870b43068','4ed613ce6d96f68305785546043a4afd61a736242d36693a979b823753324fb6','9ba08cd0b3b1afd04f758dad4a4b88a31528a1f9aecfeffb2ccb304fabeec6a5','9910335824c4300f2fba72ae35ebd28fe49f31e663f44bfaa912f5d36a4e83eb','10bda4f1945c62d03ed2a329e978b209d459b745aec69b2778443d76074325ad0fbae807b3172389894a3fe195e2d56286768e785cd029265851d82250f4ea0b',0,35);
INSERT INTO "audit" VALUES(36,'2027-01-04 22:04:06.272491',1,'done','connect_account','{"target": "safe", "where": "direct", "why": "command", "note": "/connect safe", "app": "accounts", "action": 18, "by": "policy"}','40fc4bad0c36b408766fc01a72fbeb6c','6008427371b297438b0397a5bbf118f9ee04bca276a1061de67691f98adeb79f','9910335824c4300f2fba72ae35ebd28fe49f31e663f44bfaa912f5d36a4e83eb','0c614b5b6e90533c564e56fbb5e100777f9fbba2fff2d014e6cf4f2d44e5bc27','f783de1dd8c7ce6774a78a20280ab655ae78bb679a83037ca77f7a148b9da8e168af9518d88b1c4e087688349fe5a5ab44eeb2079c650c2b64234e594b59140d',0,36);
INSERT INTO "audit" VALUES(37,'2027-01-04 22:04:06.306826',1,'blocked','','{"target": "web"}','030f6308fb88497aaa1a76b7061946cd','1438de441aa7cf940c4847e4b87f460cffecfc9eb752872f7062e59bfd28e0d1','0c614b5b6e90533c564e56fbb5e100777f9fbba2fff2d014e6cf4f2d44e5bc27','dd1ede759bea9d1e22843238614c56a68905627224af980b5e040b4821917199','458096340a1edaef5db17cfda2c076b4f3e56a8f5f7ce462f20e182d073b420699caff0edcf376f4ff461b0509a5c8bedf13d2fe0d87169a9379c4f10534cd05',0,37);
INSERT INTO "audit" VALUES(38,'2027-01-04 22:04:06.731770',1,'asked','forget',NULL,'','a35edbd4e5365af56e41c618b007c252035b4c0e936cfd5c7bb4fdb963062b70','dd1ede759bea9d1e22843238614c56a68905627224af980b5e040b4821917199','577384047da661e9d6831a2bdbb64da4cf403f984ecafeb65474c7b16762eedb','635e0dcf36a54d6d57bfbbb4e3c060f3092c6aa3a9131aa487e02be9e87a34d1ca3a5482179ed21e2d3e54c8effa793fa65206ef2989321ea523d652d9c1a304',0,38);
INSERT INTO "audit" VALUES(39,'2027-01-04 22:04:06.743158',1,'approved','forget',NULL,'','8f3d7395b0c243ff7630cbb8904676aec8de6f543aed05b0f5a13d2ec5e5d1f8','577384047da661e9d6831a2bdbb64da4cf403f984ecafeb65474c7b16762eedb','b170ec8f2c468338301267d1a7211a43e35768c40959c4a22f49f0ab43688507','64bfb0f37116ed9c3048163ae9327a5bb73b8da2006709dc11efa4b74a236faa29a1864da021469c0025fcb3226b939ef2a281d5b37fb3cc87cab46a924e5108',0,39);
INSERT INTO "audit" VALUES(40,'2027-01-04 22:04:06.789232',1,'started','forget',NULL,'','a4e0e6db54f9c428d56eb1d8f1c66766f8099be8cb55cdde2d05b0f02bbec085','b170ec8f2c468338301267d1a7211a43e35768c40959c4a22f49f0ab43688507','530815c9a3a1688f54cd35b9e795a4c0bd11810a71799716e48166205ee3a327','8ff11ee6d91fba75e7516370259570c17167f1220d404d56747e51b8039dd154826a172abbd2853b884ad23dd9802451758c5e4f7eea98de679cab4fa4e6e409',0,40);
INSERT INTO "audit" VALUES(41,'2027-01-04 22:04:06.869880',1,'erased','','{"entries": [38, 39, 40]}','fe2d81a10e02b87e6cf732f33bc5e59f','1048c11d111390fc868371dd994b94f370eb27d82a4e630a06f53038e8fa6b58','530815c9a3a1688f54cd35b9e795a4c0bd11810a71799716e48166205ee3a327','9d554b0d13a4ce95d2332783a75fc52d02a1f83cd5657705e4ff7037faa9a744','a24597b07354965c62caea1e7661b82b943ea297a2a46759de154d112c409bceabbfbfba7a074b04b6e048ec4e9496b1915fd4504889cc7020635391bb83fb0d',0,41);
INSERT INTO "audit" VALUES(42,'2027-01-04 22:04:06.879302',1,'done','forget','{"where": "direct", "why": "command", "app": "data", "action": 20, "by": "button", "outcome": "Forgotten."}','212784a9f63456f5e1df9db5189b52b8','ad32b9eaf8da688e5bf9077ece0bf2cf80cb1f0447236e327fc904c9f7aba421','9d554b0d13a4ce95d2332783a75fc52d02a1f83cd5657705e4ff7037faa9a744','de22eef1401d1c75bb33d24de654f1e2f22bcb15885aec6cc86f6097526b4f0f','a4c2d14f43e7770138d049ebdbe7acc9ec5a51ce1fb8dc4541692523bf5355432f49ef791989be680ee10a9caa059852fd831e43ebc54a5ea60a47bbca0f820c',0,42);
INSERT INTO "audit" VALUES(43,'2027-01-04 22:04:06.918913',1,'started','set_reminder','{"target": "water the fern", "where": "direct", "why": "command", "note": "/remind in 2 days water the fern", "app": "reminders", "action": 21, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDYsImV4cCI6MTc5OTEwMjA0NiwianRpIjoiMjEiLCJzdWIiOiIxIiwid2h5IjoiY29tbWFuZCIsIm5vdGUiOiIvcmVtaW5kIGluIDIgZGF5cyB3YXRlciB0aGUgZmVybiIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6InNldF9yZW1pbmRlciIsImFyZ3MiOiJhYzNjOThmZjVhZjVhMTE1MzRjZGU0MTNkYmNlYzcxNGU1ZjRjMmQ0NWFiNmQ0NjZiNmM1YWY3MzNhOWIyYmQ2IiwidW5kbyI6ZmFsc2V9.kSkzY3M1y-T0QGfGSlG8mf-yaLdaRLUVX9I8bspfM7JFfSarKfk6qdObrSo31BcVO54xnq23eKwwNcSlzXMPBw"}','44f4026d3331b462fdcc9b68d6d896fd','22db4d5dacc8b47505160ebf4d78abe7b37fd6eae382314a0ad896ca5cfddc7d','de22eef1401d1c75bb33d24de654f1e2f22bcb15885aec6cc86f6097526b4f0f','112815f21da04773d58935b07223faab8189d860e9760979b4aa6366f08778ee','e099678e216a25ff3c33e74bddf8dff65911f39edcb05f67fc77ba204bc9c5dca96728c9f1a0044592655e6fd976d6ec22200b48b44434c810aa829593544106',0,43);
INSERT INTO "audit" VALUES(44,'2027-01-04 22:04:06.940375',1,'done','set_reminder','{"target": "water the fern", "where": "direct", "why": "command", "note": "/remind in 2 days water the fern", "app": "reminders", "action": 21, "by": "policy", "outcome": "Reminder set for Thu at 06:04:06: water the fern"}','bf4103f43bfc633dcb91be7f05a463c1','cec713aaa1d35b06950191d5af007bcd5601d5c2b59c7a552a26581613515ce1','112815f21da04773d58935b07223faab8189d860e9760979b4aa6366f08778ee','5e53d9efa07cc7324ba468508e5036a545db876da7c7c6c87606147de598743d','222e8352f8ee50ebbaf5c1416625364d000b58040eb75f8ebb272e1c46de5017c9614b39a3b6ad3c8a634b59bf2e0a5bf7ef36a36e978b988e9645068aa96107',0,44);
INSERT INTO "audit" VALUES(45,'2027-01-04 22:04:06.981678',1,'asked','write_file','{"target": "waiting.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 16, "action": 22}','3e440eb487a020398aefea591f60fbf9','41de9ccc567095aca8a55a29fc69c2298f7da6ceace0168c0f1c45023ef7c465','5e53d9efa07cc7324ba468508e5036a545db876da7c7c6c87606147de598743d','f68b08ecf9e7388eac10bd91b9dd50082fa4daaaa7dc411678cb84223e26e63f','e272b37d6d0a9ab0ce3ccd27e053b9d2c6908c7ed09ebe0701843c5d3b8b911606cd8c011863b076881391e6541fe5673c5369b89ac23bc64a0bdb65cc00c800',0,45);
CREATE TABLE ban (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	app VARCHAR NOT NULL, 
	data VARCHAR NOT NULL, 
	CONSTRAINT uq_ban_person_id_app_data UNIQUE (person_id, app, data), 
	CONSTRAINT fk_ban_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "ban" VALUES(1,1,'web','');
CREATE TABLE briefing (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	conversation_id INTEGER NOT NULL, 
	content JSON NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_briefing_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT uq_briefing_conversation_id UNIQUE (conversation_id), 
	CONSTRAINT fk_briefing_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversation (id)
);
CREATE TABLE chat (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	channel VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	is_group BOOLEAN NOT NULL, 
	title VARCHAR NOT NULL, 
	admitted BOOLEAN NOT NULL, 
	has_held BOOLEAN NOT NULL, 
	keeps_days INTEGER NOT NULL, headcount INTEGER DEFAULT '0' NOT NULL, counted DATETIME, roster_size INTEGER DEFAULT '0' NOT NULL, roster_due DATETIME, 
	CONSTRAINT uq_chat_channel_address UNIQUE (channel, address)
);
INSERT INTO "chat" VALUES(1,'telegram','1001',0,'',0,0,0,0,NULL,0,NULL);
INSERT INTO "chat" VALUES(2,'telegram','1002',0,'',0,0,0,0,NULL,0,NULL);
INSERT INTO "chat" VALUES(3,'telegram','-1005000',1,'Team',0,0,0,0,NULL,9,'2027-01-05 02:04:01.766752');
CREATE TABLE chore (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	job VARCHAR NOT NULL, 
	due DATETIME NOT NULL, 
	zone VARCHAR NOT NULL, 
	mark INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	CONSTRAINT uq_chore_person_id_job UNIQUE (person_id, job), 
	CONSTRAINT fk_chore_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "chore" VALUES(1,1,'facts','2027-01-04 22:07:06.934408','Asia/Shanghai',11,0);
INSERT INTO "chore" VALUES(2,1,'night','2027-01-05 20:00:00.000000','Asia/Shanghai',3,0);
INSERT INTO "chore" VALUES(3,1,'week','2027-01-10 20:00:00.000000','Asia/Shanghai',0,0);
INSERT INTO "chore" VALUES(4,1,'digest','2027-01-05 02:00:00.000000','Asia/Shanghai',0,0);
INSERT INTO "chore" VALUES(5,2,'facts','2027-01-04 22:07:06.934408','Asia/Shanghai',6,0);
INSERT INTO "chore" VALUES(6,2,'night','2027-01-05 20:00:00.000000','Asia/Shanghai',6,0);
INSERT INTO "chore" VALUES(7,2,'week','2027-01-10 20:00:00.000000','Asia/Shanghai',0,0);
INSERT INTO "chore" VALUES(8,2,'digest','2027-01-05 02:00:00.000000','Asia/Shanghai',0,0);
CREATE TABLE cloud_company (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	CONSTRAINT uq_cloud_company_name UNIQUE (name)
);
CREATE TABLE connection (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	service VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	sealed BLOB NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_connection_person_id_service_name UNIQUE (person_id, service, name), 
	CONSTRAINT fk_connection_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "connection" VALUES(1,1,'safe','attic',X'D751D2E79B99F556B9948B971A9B6D4A3852945A91A941DCBEB5BC28069222ECB08760E45053BD6BC2AF66FC9ED67DDB229F8F57B2ECAAAEEF325FE7CA29EC112DDAC33BDE01A97F73D8E235330DFDAC1136E32BCFE338','2027-01-04 22:04:06.268279');
CREATE TABLE conversation (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	agent VARCHAR NOT NULL, 
	bound BOOLEAN NOT NULL, 
	for_tasks BOOLEAN NOT NULL, 
	era INTEGER NOT NULL, 
	off_record BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, fresh_after INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT uq_conversation_chat_id_topic_person_id_agent_for_tasks UNIQUE (chat_id, topic, person_id, agent, for_tasks), 
	CONSTRAINT fk_conversation_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_conversation_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "conversation" VALUES(1,1,1,'',0,'main',0,0,2,0,0,12);
INSERT INTO "conversation" VALUES(2,2,2,'',0,'main',0,0,0,0,0,0);
INSERT INTO "conversation" VALUES(3,1,3,'',1,'main',0,0,0,0,0,0);
INSERT INTO "conversation" VALUES(4,1,1,'',0,'main',0,1,0,0,0,0);
INSERT INTO "conversation" VALUES(5,1,1,'',0,'writer',0,1,0,0,0,0);
CREATE TABLE credentials (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	sealed BLOB NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_credentials_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
CREATE TABLE document (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	"key" VARCHAR NOT NULL, 
	folder VARCHAR NOT NULL, 
	stamp VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	passages INTEGER NOT NULL, 
	unread INTEGER NOT NULL, 
	cut BOOLEAN NOT NULL, 
	CONSTRAINT uq_document_scope_key UNIQUE (scope, "key")
);
INSERT INTO "document" VALUES(1,'person:1/documents',0,0,'[]','7416ba07b1f97ff813e98daab3b3b01c58b5e9fd56c6c35aacef6f768c095f3d','person:1','31 1798701632712021774 1798701632712753398','5eb58abb09d7de8c76b0c6c0d62628fff0a1484c63ed57edb83aee86ff3f0af6','text',1,0,0);
CREATE TABLE embedding (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	place BIGINT NOT NULL, 
	model VARCHAR NOT NULL, 
	vector BLOB NOT NULL, 
	CONSTRAINT uq_embedding_scope_place UNIQUE (scope, place)
);
CREATE TABLE episode (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	"key" VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	app VARCHAR NOT NULL, 
	speaker VARCHAR NOT NULL, 
	thread VARCHAR NOT NULL, 
	used DATETIME NOT NULL, 
	archived BOOLEAN NOT NULL, 
	pinned BOOLEAN NOT NULL, 
	place BIGINT, 
	tags JSON NOT NULL, 
	summary VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	terms BLOB NOT NULL, 
	CONSTRAINT uq_episode_scope_key UNIQUE (scope, "key"), 
	CONSTRAINT uq_episode_scope_place UNIQUE (scope, place)
);
INSERT INTO "episode" VALUES(3,'person:1',0,0,'["step:3"]','step:3','2027-01-04 02:00:01.626829','chat','Alice','1:','2027-01-04 02:00:01.626829',0,0,482922901805203457,'[]','I live in Porto','I live in Porto',X'9C29542719BAFFFFE9275E2A388DFFFF');
INSERT INTO "episode" VALUES(4,'person:1',0,0,'["step:4"]','step:4','2027-01-04 02:00:01.639771','agent','main','1:','2027-01-04 02:00:01.639771',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(5,'person:1',0,0,'["fact:1"]','fact:1','2027-01-04 02:00:01.626829','fact','','','2027-01-04 02:04:01.689008',0,1,482922901805203712,'[]','me · lives in: Porto (“I live in Porto”)','me · lives in: Porto (“I live in Porto”)',X'9C29542719BAFFFFE9275E2A388DFFFF');
INSERT INTO "episode" VALUES(6,'person:2',0,0,'["step:5"]','step:5','2027-01-04 02:04:01.720393','chat','Bob','2:','2027-01-04 02:04:01.720393',0,0,482922966229712896,'[]','我的储物柜是 4417 号','我的储物柜是 4417 号',X'8973205691E8FFFF6E5F004BE60100007FA8C578CB0A0000506763E75011000079CB1FD9E4E9FFFFB945C71B5C660000740C396C31A9FFFF');
INSERT INTO "episode" VALUES(7,'person:2',0,0,'["step:6"]','step:6','2027-01-04 02:04:01.747540','agent','main','2:','2027-01-04 02:04:01.747540',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(8,'group:3',0,0,'["person:1","step:7"]','step:7','2027-01-04 02:04:01.783965','chat','Alice','3:','2027-01-04 02:04:01.783965',0,0,482922966229712896,'[]','the printer needs toner','the printer needs toner',X'763316AE04E1FFFF228A14A54C570000B298F0B6A5700000');
INSERT INTO "episode" VALUES(9,'group:3',0,0,'["person:1","step:8"]','step:8','2027-01-04 02:04:01.805168','agent','main','3:','2027-01-04 02:04:01.805168',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(10,'person:1',0,0,'["step:9"]','step:9','2027-01-04 02:04:01.812450','chat','Alice','1:','2027-01-04 02:04:01.812450',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(11,'person:1',0,0,'["step:9"]','56a601451101632c40909755','2027-01-04 02:04:01.873924','remember','Alice','','2027-01-04 02:04:01.873924',0,1,482922966229712896,'["unasked"]','The dog is called Rex','The dog is called Rex',X'85423DCC3CECFFFF5AAC488189620000D2601527C5560000A4A0E08503210000');
INSERT INTO "episode" VALUES(12,'person:1',0,0,'["step:11"]','step:11','2027-01-04 02:04:01.908120','agent','main','1:','2027-01-04 02:04:01.908120',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(14,'person:2',0,0,'["episode:6"]','insight:6-6','2027-01-04 02:04:01.720393','insight','','','2027-01-04 22:04:02.001876',0,0,482922966229713152,'[]','Intent: Plan a trip Files changed: – Decisions: L…','Intent: Plan a trip
Files changed: –
Decisions: Lisbon
Lessons: –
Patterns: –
Open items: train',X'DCC7C0B95028000081EEA94D33C3FFFF5C61034A8D0700009F3542D361A5FFFF6C66A63CBC85FFFF19CC28EF3D260000FCE3ACD575D8FFFF8A17868DA63300005FA48A5D6C7C00008BA0ADCC769AFFFF702E540ABD2800003373AD244FFDFFFF');
INSERT INTO "episode" VALUES(15,'person:2',0,0,'["step:12"]','step:12','2027-01-04 22:04:03.019069','chat','Bob','2:','2027-01-04 22:04:03.019069',0,0,482942294119415808,'[]','0 the cat sat the cat sat the cat sat the cat sat…','0 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat',X'095F7EB214FAFFFF1E84A285E9190000ADEAB79DBFCFFFFF');
INSERT INTO "episode" VALUES(16,'person:2',0,0,'["step:13"]','step:13','2027-01-04 22:04:03.052901','agent','main','2:','2027-01-04 22:04:03.052901',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(17,'person:2',0,0,'["step:14"]','step:14','2027-01-04 22:04:04.068380','chat','Bob','2:','2027-01-04 22:04:04.068380',0,0,482942294119415809,'[]','1 the cat sat the cat sat the cat sat the cat sat…','1 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat',X'08F0AA39BCEBFFFF1E84A285E9190000ADEAB79DBFCFFFFF');
INSERT INTO "episode" VALUES(18,'person:2',0,0,'["step:15"]','step:15','2027-01-04 22:04:04.097511','agent','main','2:','2027-01-04 22:04:04.097511',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(19,'person:2',0,0,'["step:16"]','step:16','2027-01-04 22:04:05.128087','chat','Bob','2:','2027-01-04 22:04:05.128087',0,0,482942294119415810,'[]','2 the cat sat the cat sat the cat sat the cat sat…','2 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat',X'A9E76E2AE40400001E84A285E9190000ADEAB79DBFCFFFFF');
INSERT INTO "episode" VALUES(20,'person:2',0,0,'["step:17"]','step:17','2027-01-04 22:04:05.165648','agent','main','2:','2027-01-04 22:04:05.165648',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(21,'person:1',0,0,'["step:18"]','step:18','2027-01-04 22:04:05.187780','chat','Alice','1:','2027-01-04 22:04:05.187780',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(22,'person:1',0,0,'["action:4"]','action:4','2027-01-04 22:04:05.270336','files','main','','2027-01-04 22:04:05.270336',0,0,482942294656286720,'["write_file"]','Create a file: notes/a.txt. Saved notes/a.txt.','Create a file: notes/a.txt. Saved notes/a.txt.',X'ACBE7C62E32B00009F3542D361A5FFFFE90EE2E026750000BEF4763427310000235154F514480000DE35B2D462D2FFFF');
INSERT INTO "episode" VALUES(23,'person:1',0,0,'["step:20"]','step:20','2027-01-04 22:04:05.287295','agent','main','1:','2027-01-04 22:04:05.287295',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(24,'person:1',0,0,'["step:21"]','step:21','2027-01-04 22:04:05.298947','chat','Alice','1:','2027-01-04 22:04:05.298947',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(25,'person:1',1,0,'["step:23"]','step:23','2027-01-04 22:04:05.504940','agent','main','1:','2027-01-04 22:04:05.504940',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(26,'person:1',0,0,'["step:24"]','step:24','2027-01-04 22:04:05.514605','chat','Alice','1:','2027-01-04 22:04:05.514605',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(27,'person:1/documents',0,0,'["origin:1"]','1:1:0','2027-01-04 22:04:05.546393','person:1','','1','2027-01-04 22:04:05.546393',0,0,482942294656286720,'["/a"]','The boiler was serviced in May.','The boiler was serviced in May.',X'0CFAE8F11DAEFFFFDBED03490A090000AB0BA0C823E8FFFF');
INSERT INTO "episode" VALUES(28,'person:1',1,0,'["step:26"]','step:26','2027-01-04 22:04:05.566566','agent','main','1:','2027-01-04 22:04:05.566566',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(29,'person:1',0,0,'["step:27"]','step:27','2027-01-04 22:04:05.574408','chat','Alice','1:','2027-01-04 22:04:05.574408',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(30,'person:1',1,0,'["action:7"]','action:7','2027-01-04 22:04:05.676503','skills','main','','2027-01-04 22:04:05.676503',0,0,482942294656286976,'["add_skill"]','Set up a skill: weekly-report (reports/SKILL.md).…','Set up a skill: weekly-report (reports/SKILL.md). The skill weekly-report is set up.',X'11476D521E8DFFFFC877393DA3DBFFFFD69B70BB44E9FFFF88A35B401925000095E13AD5DED6FFFF522B5583C0DDFFFF');
INSERT INTO "episode" VALUES(31,'person:1',1,0,'["step:29"]','step:29','2027-01-04 22:04:05.695711','agent','main','1:','2027-01-04 22:04:05.695711',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(32,'person:1',0,0,'["action:9"]','action:9','2027-01-04 22:04:05.757213','agents','','','2027-01-04 22:04:05.757213',0,0,482942294656287232,'["set_agent"]','Set up an agent: scout. The agent scout is ready.…','Set up an agent: scout. The agent scout is ready. /agent use scout switches to it.',X'11476D521E8DFFFFBD03F66A4B050000B31E2C1A381400006C354BF47892FFFF0F3318A8C3D3FFFF0E87B0AE984C0000');
INSERT INTO "episode" VALUES(33,'person:1',0,0,'["action:10"]','action:10','2027-01-04 22:04:05.881207','team','','','2027-01-04 22:04:05.881207',0,0,482942294656287488,'["run_workflow"]','Run a workflow: flow. Task 1 has begun. /tasks sh…','Run a workflow: flow. Task 1 has begun. /tasks shows it.',X'C6D34B3E82A4FFFF629D7B2DFD580000134B3A45816F000043179CB8F3FCFFFF08F0AA39BCEBFFFF2216FB38F5CBFFFFF542BA338284FFFF');
INSERT INTO "episode" VALUES(34,'person:1',1,0,'["stage:1"]','task:1','2027-01-04 22:04:05.935079','team','flow','','2027-01-04 22:04:05.935079',0,0,482942294656287744,'[]','flow drafted','flow
drafted',X'134B3A45816F00002D5EAAFAC2120000');
INSERT INTO "episode" VALUES(35,'person:1',0,0,'["step:34"]','step:34','2027-01-04 22:04:06.947694','chat','Alice','1:','2027-01-04 22:04:06.947694',0,0,NULL,'[]','see to it','see to it',X'');
CREATE TABLE event (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	channel VARCHAR NOT NULL, 
	event VARCHAR NOT NULL, 
	lane VARCHAR NOT NULL, 
	payload BLOB, 
	handled BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_event_channel_event UNIQUE (channel, event)
);
INSERT INTO "event" VALUES(1,'telegram','42:5000','telegram:1001',NULL,1,'2027-01-04 02:00:01.497149');
INSERT INTO "event" VALUES(2,'telegram','42:5001','telegram:1001',NULL,1,'2027-01-04 02:00:01.607525');
INSERT INTO "event" VALUES(3,'telegram','42:5002','telegram:1001',NULL,1,'2027-01-04 02:00:01.625087');
INSERT INTO "event" VALUES(4,'telegram','42:5003','telegram:1002',NULL,1,'2027-01-04 02:04:01.701715');
INSERT INTO "event" VALUES(5,'telegram','42:5004','telegram:1001',NULL,1,'2027-01-04 02:04:01.752570');
INSERT INTO "event" VALUES(6,'telegram','42:5005','telegram:1001',NULL,1,'2027-01-04 02:04:01.810690');
INSERT INTO "event" VALUES(7,'telegram','42:5006','telegram:1002',NULL,1,'2027-01-04 22:04:02.012743');
INSERT INTO "event" VALUES(8,'telegram','42:5007','telegram:1002',NULL,1,'2027-01-04 22:04:03.059967');
INSERT INTO "event" VALUES(9,'telegram','42:5008','telegram:1002',NULL,1,'2027-01-04 22:04:04.121988');
INSERT INTO "event" VALUES(10,'telegram','42:5009','telegram:1001',NULL,1,'2027-01-04 22:04:05.186056');
INSERT INTO "event" VALUES(11,'telegram','42:5010','telegram:1001',NULL,1,'2027-01-04 22:04:05.222155');
INSERT INTO "event" VALUES(12,'telegram','42:5011','telegram:1001',NULL,1,'2027-01-04 22:04:05.297288');
INSERT INTO "event" VALUES(13,'telegram','42:5012','telegram:1001',NULL,1,'2027-01-04 22:04:05.513362');
INSERT INTO "event" VALUES(14,'telegram','42:5013','telegram:1001',NULL,1,'2027-01-04 22:04:05.572905');
INSERT INTO "event" VALUES(15,'telegram','42:5014','telegram:1001',NULL,1,'2027-01-04 22:04:05.644042');
INSERT INTO "event" VALUES(16,'telegram','42:5015','telegram:1001',NULL,1,'2027-01-04 22:04:05.702618');
INSERT INTO "event" VALUES(17,'telegram','42:5016','telegram:1001',NULL,1,'2027-01-04 22:04:05.712975');
INSERT INTO "event" VALUES(18,'telegram','42:5017','telegram:1001',NULL,1,'2027-01-04 22:04:05.731664');
INSERT INTO "event" VALUES(19,'telegram','42:5018','telegram:1001',NULL,1,'2027-01-04 22:04:05.766379');
INSERT INTO "event" VALUES(20,'telegram','42:5019','telegram:1001',NULL,1,'2027-01-04 22:04:05.820957');
INSERT INTO "event" VALUES(21,'telegram','42:5020','telegram:1001',NULL,1,'2027-01-04 22:04:05.952678');
INSERT INTO "event" VALUES(22,'telegram','42:5021','telegram:1001',NULL,1,'2027-01-04 22:04:06.021081');
INSERT INTO "event" VALUES(23,'telegram','42:5022','telegram:1001',NULL,1,'2027-01-04 22:04:06.130418');
INSERT INTO "event" VALUES(24,'telegram','42:5023','telegram:1001',NULL,1,'2027-01-04 22:04:06.176674');
INSERT INTO "event" VALUES(25,'telegram','42:5024','telegram:1001',NULL,1,'2027-01-04 22:04:06.199075');
INSERT INTO "event" VALUES(26,'telegram','42:5025','telegram:1001',NULL,1,'2027-01-04 22:04:06.215290');
INSERT INTO "event" VALUES(27,'telegram','42:5026','telegram:1001',NULL,1,'2027-01-04 22:04:06.226274');
INSERT INTO "event" VALUES(28,'telegram','42:5027','telegram:1001',NULL,1,'2027-01-04 22:04:06.241473');
INSERT INTO "event" VALUES(29,'telegram','42:5028','telegram:1001',NULL,1,'2027-01-04 22:04:06.249568');
INSERT INTO "event" VALUES(30,'telegram','42:5029','telegram:1001',NULL,1,'2027-01-04 22:04:06.277471');
INSERT INTO "event" VALUES(31,'telegram','42:5030','telegram:1001',NULL,1,'2027-01-04 22:04:06.290688');
INSERT INTO "event" VALUES(32,'telegram','42:5031','telegram:1001',NULL,1,'2027-01-04 22:04:06.302035');
INSERT INTO "event" VALUES(33,'telegram','42:5032','telegram:1001',NULL,1,'2027-01-04 22:04:06.644478');
INSERT INTO "event" VALUES(34,'telegram','42:5033','telegram:1001',NULL,1,'2027-01-04 22:04:06.738464');
INSERT INTO "event" VALUES(35,'telegram','42:5034','telegram:1001',NULL,1,'2027-01-04 22:04:06.891403');
INSERT INTO "event" VALUES(36,'telegram','42:5035','telegram:1001',NULL,1,'2027-01-04 22:04:06.946159');
CREATE TABLE fact (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	subject VARCHAR NOT NULL, 
	relation VARCHAR NOT NULL, 
	object VARCHAR NOT NULL, 
	quote VARCHAR NOT NULL, 
	node VARCHAR NOT NULL, 
	edge VARCHAR NOT NULL, 
	target VARCHAR NOT NULL, 
	cues VARCHAR NOT NULL, 
	span VARCHAR NOT NULL, 
	priority INTEGER NOT NULL, 
	confidence FLOAT NOT NULL, 
	hold VARCHAR NOT NULL, 
	pinned BOOLEAN NOT NULL, 
	offered BOOLEAN NOT NULL, 
	witnesses JSON NOT NULL, 
	since DATETIME NOT NULL, 
	until DATETIME, 
	used DATETIME NOT NULL
);
INSERT INTO "fact" VALUES(1,'person:1',0,0,'["episode:3"]','me','lives in','Porto','I live in Porto','me','live','porto','live','one',0,0.85,'current',0,0,'{}','2027-01-04 02:00:01.626829',NULL,'2027-01-04 02:04:01.680788');
CREATE TABLE grants (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	tool VARCHAR NOT NULL, 
	area VARCHAR NOT NULL, 
	context VARCHAR NOT NULL, 
	used DATETIME NOT NULL, 
	used_in INTEGER, 
	revoked BOOLEAN NOT NULL, 
	CONSTRAINT fk_grants_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "grants" VALUES(1,1,'write_file','notes/','direct','2027-01-04 22:04:05.230966',9,0);
CREATE TABLE group_member (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	CONSTRAINT uq_group_member_account_id_chat_id UNIQUE (account_id, chat_id), 
	CONSTRAINT fk_group_member_account_id FOREIGN KEY(account_id) REFERENCES account (id), 
	CONSTRAINT fk_group_member_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "group_member" VALUES(1,1,3);
CREATE TABLE invitation (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	digest VARCHAR NOT NULL, 
	for_owner BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_invitation_digest UNIQUE (digest)
);
INSERT INTO "invitation" VALUES(1,'a641e8c5ea3d696fdf8e271e9e321fd656da968bb33ff467759b94477acd5627',0,'2027-01-04 22:04:06.218220');
CREATE TABLE job_memory (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	series VARCHAR NOT NULL, 
	seen VARCHAR NOT NULL, 
	unjudged VARCHAR NOT NULL, 
	reported VARCHAR NOT NULL, 
	reported_at DATETIME, 
	failures INTEGER NOT NULL, 
	CONSTRAINT uq_job_memory_series UNIQUE (series)
);
CREATE TABLE lesson (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	person_id INTEGER NOT NULL, 
	author VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	about VARCHAR NOT NULL, 
	category VARCHAR NOT NULL, 
	severity VARCHAR NOT NULL, 
	use VARCHAR NOT NULL, 
	offered BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_lesson_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "lesson" VALUES(1,'person:1',0,0,'["step:9"]',1,'Alice','Be brief','x','correction','normal','active',0,'2027-01-04 02:04:01.887651');
CREATE TABLE letter (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	payload BLOB, 
	"key" VARCHAR NOT NULL, 
	about VARCHAR, 
	shown BLOB, 
	revises INTEGER, 
	message VARCHAR NOT NULL, 
	is_edit BOOLEAN NOT NULL, 
	removes VARCHAR NOT NULL, 
	parts_sent INTEGER NOT NULL, 
	stage VARCHAR NOT NULL, 
	at DATETIME NOT NULL, in_flight BOOLEAN DEFAULT 0 NOT NULL, form INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT fk_letter_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_letter_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "letter" VALUES(1,1,1,'',0,NULL,'4c329684082f764fb6fd9d00',NULL,NULL,NULL,'101',0,'',1,'sent','2027-01-04 02:00:01.596734',1,0);
INSERT INTO "letter" VALUES(2,1,1,'',0,NULL,'ff671d1cfd1eca5fd5659b81',NULL,NULL,NULL,'103',0,'',1,'sent','2027-01-04 02:00:01.618664',1,0);
INSERT INTO "letter" VALUES(3,1,1,'',0,NULL,'627d9bcac8672ff734a5354c',NULL,NULL,NULL,'105',0,'',1,'sent','2027-01-04 02:00:01.640356',1,0);
INSERT INTO "letter" VALUES(4,2,2,'',0,NULL,'9a5b9df0612493168aae7fe9',NULL,NULL,NULL,'107',0,'',1,'sent','2027-01-04 02:04:01.747948',1,0);
INSERT INTO "letter" VALUES(5,1,3,'',1,NULL,'d328e6c285aee9f384b44248',NULL,NULL,NULL,'109',0,'',1,'sent','2027-01-04 02:04:01.805788',1,0);
INSERT INTO "letter" VALUES(6,1,1,'',0,NULL,'0281efdc89acf5a13545392f',NULL,NULL,NULL,'111',0,'',1,'sent','2027-01-04 02:04:01.911927',1,0);
INSERT INTO "letter" VALUES(7,2,2,'',0,NULL,'90b1409c240470405d036043',NULL,NULL,NULL,'113',0,'',1,'sent','2027-01-04 22:04:03.053724',1,0);
INSERT INTO "letter" VALUES(8,2,2,'',0,NULL,'f4cabd5ab13e4595ae309eb9',NULL,NULL,NULL,'115',0,'',1,'sent','2027-01-04 22:04:04.098733',1,0);
INSERT INTO "letter" VALUES(9,2,2,'',0,NULL,'b0270314f0255acf8d78c5c1',NULL,NULL,NULL,'117',0,'',1,'sent','2027-01-04 22:04:05.166558',1,0);
INSERT INTO "letter" VALUES(10,1,1,'',0,NULL,'09cf2e4610beefff248bd6e5','approval:1',X'63B55AA8832A4DE7C31F53FEBF605CB85DE9A4697A24A8E28EC15AD70F7906D59E67B44B6E6F2B6A63A94AF19791A9AD9622726FED57AFABF96ACBBDA160114E361452832737E1689C29094B62423C7B56861D5BE8E13AC157A751918F67628D8F294E753DB41E56CEBDFB59209FEAF5A6C072AA35D06C0740AF59D10E94BF80A8D4A9F622B9A0F71C5936DC4B119261AA0DD3E4D75865AA3264B7FDC031FA848A9009B2D4C3D57B86163BD686381D538DE5C749F7211074BFA5DCB642CC62D320B475163316E3AF9A21EF0BFF429EADEC19C9E4D9DD6F0D76F4286F812F90CC894C0D06735A4E5ACAD7A9A773F8FA0F5704D9A2CAACABA889A4529256B046829F5C3C3FC7D23EB3C4B4B2CF1097B1E8F2D9397ADF62E827D304BE667E3A1E90DABF88D3166D17D686D967380B920608B3FC570C22CE5837E45E14204BAB1B5646D64030DB88A7B38C26A25C648A48EEC0E1983211F379AE608C019A009A739254E471B7D4CF25A6111789E77A810CFA3258D6BB99E27433D516A4851880902402C2FE87172B29B7DFDC3BD2E3B9995F750A7D1BE6FFB80467F289324A670F2654284C6D4E9AC7586AC3D70BD56F3E8576F721E1F234A03A7FD7DA6A2F3297D31557B5FD5D3CB1371B0F84D9B2EB4FA44C878F6BE85108D93FCD6F5E0B8FD0BF53559569EE20871D93CE4A13EADAB84CA32B246C3E7FD6F5E6F84E0C56C8E00A76074905731C89D5',NULL,'119',0,'',1,'sent','2027-01-04 22:04:05.213771',1,0);
INSERT INTO "letter" VALUES(11,1,1,'',0,NULL,'875c0c7a0d833e7670458658',NULL,NULL,10,'119',1,'',1,'sent','2027-01-04 22:04:05.237801',1,0);
INSERT INTO "letter" VALUES(12,1,1,'',0,NULL,'8ff455dc69adc2242fea3ee1',NULL,NULL,10,'119',1,'',1,'sent','2027-01-04 22:04:05.271963',1,0);
INSERT INTO "letter" VALUES(13,1,1,'',0,NULL,'0031d18ea4614258b9c42f0f',NULL,NULL,NULL,'121',0,'',1,'sent','2027-01-04 22:04:05.288258',1,0);
INSERT INTO "letter" VALUES(14,1,1,'',0,NULL,'fbc27ea4504c78b64fcd2a8c',NULL,NULL,NULL,'123',0,'',1,'sent','2027-01-04 22:04:05.505545',1,0);
INSERT INTO "letter" VALUES(15,1,1,'',0,NULL,'516b5927a85f8099a0f5b5ca',NULL,NULL,NULL,'125',0,'',1,'sent','2027-01-04 22:04:05.567258',1,0);
INSERT INTO "letter" VALUES(16,1,1,'',0,NULL,'5524070e6eff9f754104981c','approval:2',X'1A60E12AE23814866D15253A670C35D41DC98C393324E26395A58C8F8B38C65BEF780EB8C624449CA6C66D76019848EBB728E45002B5C7DDC0CFB512D07178EB2BA30538B5CAFB9A9F52B6A58737151AB9027978FAB328A14B6D05C22E836DBC1E5E6A16F27340C28045413FBAFF607F5823C962FB1802364EA69D404682391742275E1952A849987D07391B6CC53C409F5E10E8FE670A1F1AF81E3A905CA897B73827852BB6A768E6328079745B4616EA78DA3FFEA91C897788F15DB717CB9ECDA7FBC40E4771B088DC46B84079E8C358EFDDAB385B2EEEB8D137AC5DB0B0F5182D330D46841DD2DFF1C235371601A010C735D496A0F93BF91E9969D5C04238F19A826478DD5FF86A4E5B71ABB4A8276743CF386BEC60E9C2E926742D31F275E6C6527BD4C3CD0FF97CDAEB7665BAE5FF3722A0B55E09BE3584D5E1EA8A76FAD4F7EB9C55FFB8B10B0D168FA4A87F381F932FCD2E7DCB2424FB86B4D72C1CEE607C0A9634E1BCEFCCF64CBBC04018A5A260178790CDAC71B44E7FA8C17821874A1540B2BC1850467E0C061095B6F5D25D04AA79E86D50D2F3A6AB54CD7DCD1B82308060D55A517F83C8D46FF98E3E872952791A32D07A8C7EC292F785F79FDA468B2F1987F805C558D5D514D23092EAB9AF24CEDB3E472F53C4F02D1092F5616BA9670D86E40F5857652E883AA9302F2B15B8B0D8617ADC42C6DBB3244B53E30B4E048EA71F8942181AA43B2A1C7F96D99FDAD89BB2F86CED08B86E8A2F52FBA7667D2A1937F588D8ABCC84FAA18EBAE176AC1CAD126CC0761A928A0EEBEFBA6BCF0802E0AF7F8439FAC2ABDC293E536FEB45A8BC2C2EF69DC808D4CBB79D35E38D13449508BFAFDA00EF0B276607C18D7329F0B73A92D962BE4748901A622ADD99CA703A46122F040896FE492B9B4396777D3BC5BC4955B7F086868C5ED6D4EA6A4F9973975859F8A467675067D7FDE3B754E964B4AC8B5F5DB10EC4B98804A4E14E6BB5D0B52203AFD4BA95890F43D344161E0A184398598B8383403AE5C7AA2D8B70381E4733056C2A750BA479DE5CA6F497F9D943798FD79A91481ACB135FD2C810DEFCFF869D2FED31BC',NULL,'127',0,'',1,'sent','2027-01-04 22:04:05.635164',1,0);
INSERT INTO "letter" VALUES(17,1,1,'',0,NULL,'98a6ecffe5227288e3c4c529',NULL,NULL,16,'127',1,'',1,'sent','2027-01-04 22:04:05.650557',1,0);
INSERT INTO "letter" VALUES(18,1,1,'',0,NULL,'4e7bfefc3cb6bae3fc1b703f',NULL,NULL,16,'127',1,'',1,'sent','2027-01-04 22:04:05.677820',1,0);
INSERT INTO "letter" VALUES(19,1,1,'',0,NULL,'ce564cef267c6ec331bf893a',NULL,NULL,NULL,'129',0,'',1,'sent','2027-01-04 22:04:05.696742',1,0);
INSERT INTO "letter" VALUES(20,1,1,'',0,NULL,'a19ec4de1f64390a08d7f14d',NULL,NULL,NULL,'131',0,'',1,'sent','2027-01-04 22:04:05.708196',1,0);
INSERT INTO "letter" VALUES(21,1,1,'',0,NULL,'ab0303fb349ef9477c1dff09','approval:3',X'5A69227F988D26B2B13F9670390E3F024FAB83D07A8F980BDB42B808B3EEF7031CBCFB0EADC77C9C9FC79FB94B364D98E3E795F7492DE99381A27A3A216D0D8E9437A56522589ABE06D216AC708D14A6A01ACE57721D406EA47A18A7A2683BF8A8049D91C9AF5D62B90A0BDD71942349C379BB79194998892AF0D5F4CBA9DDC0D339B184C2C96D58E50E5767F9F410A82519A03C67E5468F3E861D456EE347E888735E8C6AD3A3AB16EE70D6B00F843D9CD08B1C41AD3CA0681F88EF9AD1C85DFAA6C7C2715AC337A2B5449156B0504DCD0F6BAA8FC1B79BF6B30417CEB1E07CC6F6D6A7141189E1A2BBCB9CB3EC3B38810028F2DF2F12F728FBEC61330A793D5272A96BA40CF5A7690F8BD0946F03CD217461B679D290FC917823C29A4835CC4B68D84B7DB57A7F925AF9E29F98EF04066C2E7917E7CDE22C1CFCD8B4AE118D6600F7A8177EAB577AB80A03946143278F29C50ACF9E72B8777A5561EB02C413E76ED2AD69488E9C4962476BD6D7C8BB3E2296AAC4581B5F51330C57805417A7602869937B7C281A6317ACD2727E3458FBC8FB38E9A4C25558D47CDD1C7A7F58D5504F09A8C48C102477D28562764F38CEC68184C2410FBF29A8A213C7681D6F545AB2BAE9BFC3E2A246D980FA37692E27EBE61D4B33E406CBFC5007275D4B4A7AC92B434E166FCF19C5F1593B245457B178E142EB4641D9317B3C0871780A906D4793FFF942FCF4F99344128EE35FAF88C9F24DD2514440A671D376505BAA85357DC7',NULL,'133',0,'',1,'sent','2027-01-04 22:04:05.726292',1,0);
INSERT INTO "letter" VALUES(22,1,1,'',0,NULL,'a21aaf46d4fae4f0ff424b89',NULL,NULL,21,'133',1,'',1,'sent','2027-01-04 22:04:05.738537',1,0);
INSERT INTO "letter" VALUES(23,1,1,'',0,NULL,'e66210e218023a75ad6191ea',NULL,NULL,21,'133',1,'',1,'sent','2027-01-04 22:04:05.758486',1,0);
INSERT INTO "letter" VALUES(24,1,1,'',0,NULL,'5429ef3b040bd622ee3c211c','approval:4',X'87936991F1C18E6659C7D99AEB785EB51853D0CB47F0A4B7675088E310A1EBD80141733206528A6562E5AAC4765B77CDCBF1742E9F037DC4F4D1EE0955CCF66FFE9B42FEB92B5FCB8C5266E5E260C0A7C5BA618E1CA6E4AFB8EF710BFA0D0CA4EB54F79843498958333D1BD5107E8E2F2B161DDF1AC4D0447BB277B93385891839E305E3ACF863331B3128914299CA11C0B85D83A9CDBDCC6A2A00287C1C932CF8121A6DF73C4300935E9908336112286AC18BB700FF663E654F1C4565E35AA3BB5B6C70CCFD163310FB2BA8C44ED963D078C7FADADE8ED117BB1BF6C85D2F1987442C0CE3FFA0278A8D7AA7CA1FB74B95711FEAD5E328FED5C8D11B076CF074BF5EE614D96349D0EC3098B3CE7AF26418C12B21825B87E36772A05F74B5190747D80CBB787973A1DD64542802BFAD005455EFDD30FF53E6F5A77E9F9DD256B7E47EAE24D52D172AAFA61AE3D35C3CF298629A2E56714BEA7FAE54CCF6637997D514E54D16D61392BDC7604DC8720A48F636475C7B3B56284A46E9A8AF7F25E7DBC7BF2D42B763F7E765BBA03AC5BC71D30FC8F768668B18A2B12367DF59B182A37498F11FC8380A0BE55E6ADFA38A047AFEE16FA9361FDC1A51114E9A5B23BC28C4F77C2C0EDCAF9C1880A8CB1120A4BD3EAA045422849E00B2',NULL,'136',0,'',1,'sent','2027-01-04 22:04:05.816162',1,0);
INSERT INTO "letter" VALUES(25,1,1,'',0,NULL,'9ed87f004dcf6bdeada89544',NULL,NULL,24,'136',1,'',1,'sent','2027-01-04 22:04:05.826038',1,0);
INSERT INTO "letter" VALUES(26,1,1,'',0,NULL,'4e0b69341992198a54146827','task:1',X'3E55C61F5481A8DE333F67F727BFF6EEE88828344B43934FBCB4CCD3C29873E44962794087F3DE939933FCC5C4DA5F767C1AC094EAC9B6BCB6FFC9F14D7F4BD84D7B7DEC4007376A7043FE1DFBDF7770825FFF527788061D5847C6294C46C95C035744E235F6965B464CC86E68C063A49B0F5746629AD8C2D4C4B488E2FDDD6F94F5BC90951371288C900878C3D891BC0D5A8E6BC673B631F34A95F7217F6DCB7A360C28914739E3A80D84ABBEA53120CCE939DC8E6A5CD138B3BCE5CFE2447CD0E691C23C08814BC6B88A2F9C1138FF49DF151AF6897C6F5257B4FCD19A7CC3BF4A0410BACC5A116150183575C716432203AF7602F97DD3AA3F82A4267E7232A56458BFB28EE611F341594BE6DBBCA164C748FEA43672E795954C6EC191',NULL,'138',0,'',1,'sent','2027-01-04 22:04:05.878836',1,0);
INSERT INTO "letter" VALUES(27,1,1,'',0,NULL,'896f206cfe6497b420e28f8d',NULL,NULL,24,'136',1,'',1,'sent','2027-01-04 22:04:05.882294',1,0);
INSERT INTO "letter" VALUES(28,1,1,'',0,NULL,'0826ac32c2ee7d086dfb5bb2','task:1:result',X'2C913957AA916C838C2895641A996C5FBF88B7FB870E5C8841DBBC196F423692D8CDC04FD8C153BCC21DB87CE3B6F087A0880AC70F9B9C0E8D5C9DDC9E048D1F1B6EEE9DBD9C61F7B559E853CA42F4CBF02402B5145980921D178FFA9397162D8FBC08CEFADA755EEB1BCE3FCD24F851D300F67C432BA157FDE7C47645BCCC1206566C13CE7EBDF5863488ECE258C2579925370EA19DC8222C3745AA471AA3047BB868CDE6EF6346F8EF9B4F40B7F607A5696C8D05934D8EF65ED2B14BC29CA6239C3F11074021780807F80FF820D4E5D2458BFD7E31BCB3BF56A8F548F4FB800E1BEB029DAE5E9E88F87452AD9532EE8FE8F85B60D6F280250D1A047D7727FBB3C6B5F4',NULL,'139',0,'',1,'sent','2027-01-04 22:04:05.934099',1,0);
INSERT INTO "letter" VALUES(29,1,1,'',0,NULL,'dbf1e1d13e7936ad8b198113',NULL,NULL,26,'138',1,'',1,'sent','2027-01-04 22:04:05.938281',1,0);
INSERT INTO "letter" VALUES(30,1,1,'',0,NULL,'c649c801b95d7d8a39095d79','list:household:0:1180412af43d7860',X'A4B03FD0EEE667B4A2F8876D634FF10AE18A16F258599217D96283FE1ECD994AEA8ACE6205AE896ECF7C8B60BFC6E6A1ABAFF2587AE72BA85E4E21D1EDDD0155ED27A38BED296C85E27ECDB3014987C593F167AEAF9A98A8154290DA688A8DBE6A395897342A57ACB9928CB316D9F792F7D906688E326C34F3375DDA3734A02EFDDF71B7EC95ECD4857CD5631C26570E5D18ECF681CF4E63850CE398426B7DBDDE1328AAF794AB0A5C248264D747BE5AF19794BCF71AA3E4E87BC0430C97EA57D47C2325AF508EC4BB70DC4CF035954A0C177317C97F5CA4719F48A683FF59442F785C1A50304C07BA8E11D284FD03A8AE3CA154823A771AF7E134777EDBA2F14BE65F385C4AF29AFB9B281892A81608153BD7D5A06A8E901A0588DF22DB1D98DAA42F4929E4162FF2AD55122B0F1B23D395DE60933EE5CC058F10380054B1D51BB5D7717F33130AB0411114555429438057F61B828E7998445DF45489861DE67E0D7ECD60A31B',NULL,'141',0,'',1,'sent','2027-01-04 22:04:06.007563',1,0);
INSERT INTO "letter" VALUES(31,1,1,'',0,NULL,'e04e8d2834851ddd610b30a6',NULL,NULL,NULL,'142',0,'',1,'sent','2027-01-04 22:04:06.015655',1,0);
INSERT INTO "letter" VALUES(32,1,1,'',0,NULL,'fcd49b9987e1f119e5df2ff7',NULL,NULL,NULL,'144',0,'',1,'sent','2027-01-04 22:04:06.125390',1,0);
INSERT INTO "letter" VALUES(33,1,1,'',0,NULL,'ba2cc6f9f807cec1c31e896e',NULL,NULL,NULL,'146',0,'',1,'sent','2027-01-04 22:04:06.170609',1,0);
INSERT INTO "letter" VALUES(34,1,1,'',0,NULL,'1d24715b9a59390cd58cc23b',NULL,NULL,NULL,'148',0,'',1,'sent','2027-01-04 22:04:06.193680',1,0);
INSERT INTO "letter" VALUES(35,2,2,'',0,NULL,'e4b9a3387027b795a8bc401f',NULL,NULL,NULL,'150',0,'',1,'sent','2027-01-04 22:04:06.206453',1,0);
INSERT INTO "letter" VALUES(36,1,1,'',0,NULL,'fd9f5950cddbbf28aac00086',NULL,NULL,NULL,'151',0,'',1,'sent','2027-01-04 22:04:06.208281',1,0);
INSERT INTO "letter" VALUES(37,1,1,'',0,NULL,'e14afbe2f6ab15b5709f1389',NULL,NULL,NULL,'153',0,'',1,'sent','2027-01-04 22:04:06.221093',1,0);
INSERT INTO "letter" VALUES(38,1,1,'',0,NULL,'512ef106f60a9abb6bc6e8f8',NULL,NULL,NULL,'155',0,'',1,'sent','2027-01-04 22:04:06.231109',1,0);
INSERT INTO "letter" VALUES(39,1,1,'',0,NULL,'194bac0ab5c82f9227c679a7',NULL,NULL,NULL,'157',0,'',1,'sent','2027-01-04 22:04:06.244904',1,0);
INSERT INTO "letter" VALUES(40,1,1,'',0,NULL,'4e67179e4f0101d74b477b85',NULL,NULL,NULL,'',0,'158',1,'sent','2027-01-04 22:04:06.250717',1,0);
INSERT INTO "letter" VALUES(41,1,1,'',0,NULL,'11130bb847a21d2251f68b1f',NULL,NULL,NULL,'159',0,'',1,'sent','2027-01-04 22:04:06.251440',1,0);
INSERT INTO "letter" VALUES(42,1,1,'',0,NULL,'36417125d811282794d1970c',NULL,NULL,NULL,'160',0,'',1,'sent','2027-01-04 22:04:06.272995',1,0);
INSERT INTO "letter" VALUES(43,1,1,'',0,NULL,'23b1d3f0a2db0b3abca69dbc',NULL,NULL,NULL,'162',0,'',1,'sent','2027-01-04 22:04:06.284510',1,0);
INSERT INTO "letter" VALUES(44,1,1,'',0,NULL,'2539f4e1155865000b69bf19',NULL,NULL,NULL,'162',1,'',1,'sent','2027-01-04 22:04:06.295546',1,0);
INSERT INTO "letter" VALUES(45,1,1,'',0,NULL,'ee0cc9f997d2d1b5d7c09d7a',NULL,NULL,NULL,'162',1,'',1,'sent','2027-01-04 22:04:06.313156',1,0);
INSERT INTO "letter" VALUES(46,1,1,'',0,NULL,'3e01576ed7c6c6ac5fc9c874','approval:5',X'7CEEC1AF581AD0AE7038CE23BA9EDD153B7A575E4160A0B90A98624C779D7656F3B6ACCA2DA8768CFBFC1C06CED7480388F408850C2AD26CE462F86D58D749557D2E77D0A222F960F059A074B8390F1750B3BAB16EBDC01A8FE55DEEF44EC276F0CFDCFF5693340F8101919650602A808EC771AB4218A9852386D2226B5E52EED559BD39E77253B72C838B9AB27BA02FBB97CC08B8DCADDD993D3646F20F4302FFAD4B83B880474C1D23D178EC8B4F65DF76A41BB58E272BA801C61167DD',NULL,'166',0,'',1,'sent','2027-01-04 22:04:06.732701',1,0);
INSERT INTO "letter" VALUES(47,1,1,'',0,NULL,'421da36edb121679e56ec919',NULL,NULL,46,'166',1,'',1,'sent','2027-01-04 22:04:06.744454',1,0);
INSERT INTO "letter" VALUES(48,1,1,'',0,NULL,'f4b495c064f62e0e528d79f9',NULL,NULL,46,'166',1,'',1,'sent','2027-01-04 22:04:06.880503',1,0);
INSERT INTO "letter" VALUES(49,1,1,'',0,NULL,'83e2047bf7f328855ff1fdc9',NULL,NULL,NULL,'169',0,'',1,'sent','2027-01-04 22:04:06.941054',1,0);
INSERT INTO "letter" VALUES(50,1,1,'',0,NULL,'5b8759acaed7da53745dccc7','approval:6',X'794FDF81AF7C8B4C70D2385349420C5CE85E61DED479C06B071583C894976581B7531F5A6439387C4287A6417351ED70FA7C79D9AF6204FD7A7D3270190444DC2762E2C06419EC7119E5DA058B4CE263F75318BBE5035DAC3209E872587B8F5098E22B7AEDE8C7B982EC01CF7AEDD99A51F041DA59D770ACE77CCB4C0748B6D2BFB58E6FEFDC71C403FE4ED63A2E9AFFE7D991C80A10AD40DB89719EA92C22E1786B46A680DC816838F7E583D1FDB4F0BF0C35AFA2A5B3E4C2C74B0A8B7B18B207B167573DDC3A108B9D258F0136FC2DE53EBF7E0284B8B1B7EC18B1F40EFB20F89D90BF440FD9D2FDFBCE9853BE8380CA429E4C0E0339B85865C75504BC445EE4270E46CBDBAF6EA220D5653F0B51511DB2EAD42AB714A6BB9AE9AC82BA1C0E8BB6E684857C675E33D950F443D620B12471EEB5A2FF78B629D394F82271B45323D96B3ECD615A6297C752E83427AF22D5FC972503AA18FD45337330A0967B1961EEBC6618FD2A08FECDA4208A2F7A3F63E3F40D362F7EF4B2CBC350B023CC9DF8B3243694961F4931D7A9F0B72EF51FF22A3F6691C782E578AB7F6B17FDD857F0E900843153DC7D1333FA1CA73D60C485D3F0F7014C0F48A3F6CAE552BC55862E8F205BE346D0620173C879920607CD6052B82CB19650D4F140695019B393501A1556F4C3B34C5ACB331BB7CE8A582D8C7772B1AC4EF8E5CDA3118EDFF027A4D17160ECB453D4BC0126FFED6DB022115F491BF09E3E51935134590941D8CD56CC69FA3B9A9BE2BDFAFC29DB826AAF3F7C31A5930B79CD68EE3C3C877EE34B71608DAE4C6815346C',NULL,'171',0,'',1,'sent','2027-01-04 22:04:06.982617',1,0);
CREATE TABLE link (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	digest VARCHAR NOT NULL, 
	account_id INTEGER, 
	agreed BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_link_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_link_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id), 
	CONSTRAINT fk_link_account_id FOREIGN KEY(account_id) REFERENCES account (id)
);
INSERT INTO "link" VALUES(1,1,1,'32d866bc6610815cc87eccf5a45fbf93aa33c6d5dbe36199ecea7d6f140e0945',NULL,0,'2027-01-04 22:04:06.230834');
CREATE TABLE list_item (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	name VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	done BOOLEAN NOT NULL, 
	added_by VARCHAR NOT NULL, 
	ticked_by VARCHAR NOT NULL, 
	removed_by VARCHAR NOT NULL, 
	removed DATETIME
, position INTEGER);
INSERT INTO "list_item" VALUES(1,'household:0',0,0,'["person:1"]','shopping','flour',0,'27d1f1f2189defdb21643141','','',NULL,NULL);
INSERT INTO "list_item" VALUES(2,'household:0',0,0,'["person:1"]','shopping','yeast',0,'27d1f1f2189defdb21643141','','',NULL,NULL);
CREATE TABLE long_result (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	action_id INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	length INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_long_result_action_id UNIQUE (action_id), 
	CONSTRAINT fk_long_result_action_id FOREIGN KEY(action_id) REFERENCES action (id)
);
INSERT INTO "long_result" VALUES(1,5,'filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler ',17500,'2027-01-04 22:04:05.489935');
CREATE TABLE mark (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	subject VARCHAR NOT NULL, 
	private BOOLEAN NOT NULL, 
	CONSTRAINT uq_mark_person_id_subject UNIQUE (person_id, subject), 
	CONSTRAINT fk_mark_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "mark" VALUES(1,1,'app:mail',1);
CREATE TABLE mcp_tool (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server VARCHAR NOT NULL, 
	called VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	description VARCHAR NOT NULL, 
	parameters JSON NOT NULL, 
	fingerprint VARCHAR NOT NULL, 
	listed BOOLEAN NOT NULL, 
	effect VARCHAR, 
	CONSTRAINT uq_mcp_tool_server_called UNIQUE (server, called), 
	CONSTRAINT uq_mcp_tool_name UNIQUE (name)
);
INSERT INTO "mcp_tool" VALUES(1,'home','light','mcp_home_light','Switch a lamp.','{"type":"object","properties":{"room":{"type":"string","description":"Where the lamp stands."}}}','41c8d067c82cd8ffd32d80ac9baf1a23916ad76436e883c04f7b4a257774f9c6',1,NULL);
CREATE TABLE meeting_entry (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	organises BOOLEAN NOT NULL, 
	organiser VARCHAR NOT NULL, 
	guests JSON NOT NULL, 
	state VARCHAR NOT NULL, 
	title VARCHAR NOT NULL, 
	location VARCHAR NOT NULL, 
	rule VARCHAR NOT NULL, 
	starts VARCHAR NOT NULL, 
	ends VARCHAR NOT NULL, 
	kept_by_bot BOOLEAN NOT NULL, 
	event_id VARCHAR NOT NULL, 
	copy_key VARCHAR NOT NULL, 
	change JSON NOT NULL, 
	alert_at DATETIME, 
	expires DATETIME NOT NULL, 
	CONSTRAINT fk_meeting_entry_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
CREATE TABLE memo (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	task_id INTEGER NOT NULL, 
	stage_id INTEGER, 
	subject VARCHAR NOT NULL, 
	sender VARCHAR NOT NULL, 
	receiver VARCHAR NOT NULL, 
	path JSON NOT NULL, 
	party_id INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_memo_task_id FOREIGN KEY(task_id) REFERENCES task (id)
);
INSERT INTO "memo" VALUES(1,'person:1',1,0,'["stage:1"]',1,1,'task_assign','flow','Alice/writer','["flow","Alice/writer"]',1,'a: Draft.','2027-01-04 22:04:05.873059');
INSERT INTO "memo" VALUES(2,'person:1',1,0,'["stage:1"]',1,1,'task_complete','Alice/writer','flow','["Alice/writer","flow"]',1,'Conclusions: drafted
Key data: none
Constraints: none','2027-01-04 22:04:05.929390');
CREATE TABLE modelcall (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER, 
	turn_id INTEGER, 
	root_id INTEGER, 
	purpose VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	tier VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	ms INTEGER NOT NULL, 
	tokens_in INTEGER NOT NULL, 
	tokens_out INTEGER NOT NULL, 
	tokens_cached INTEGER NOT NULL, 
	dollars FLOAT, 
	outcome VARCHAR NOT NULL, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	hidden JSON NOT NULL, 
	passport VARCHAR NOT NULL, recipient VARCHAR DEFAULT '' NOT NULL, 
	CONSTRAINT fk_modelcall_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "modelcall" VALUES(1,1,1,1,'turn','main','device','2027-01-04 02:00:01.585868',3,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(2,1,2,2,'turn','main','device','2027-01-04 02:00:01.635980',2,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(3,1,NULL,NULL,'facts','main','device','2027-01-04 02:04:01.674702',3,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(4,2,3,3,'turn','main','device','2027-01-04 02:04:01.744037',2,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(5,1,4,4,'turn','main','device','2027-01-04 02:04:01.800551',2,100,20,0,0.0,'ok','group:3',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(6,1,5,5,'turn','main','device','2027-01-04 02:04:01.819289',2,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(7,1,5,5,'turn','main','device','2027-01-04 02:04:01.901799',3,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(8,1,NULL,NULL,'facts','main','device','2027-01-04 22:04:01.955076',3,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(9,2,NULL,NULL,'facts','main','device','2027-01-04 22:04:01.956210',5,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(10,1,NULL,NULL,'insight','main','device','2027-01-04 22:04:01.988557',4,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(11,2,NULL,NULL,'insight','main','device','2027-01-04 22:04:01.991148',3,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(12,2,6,6,'turn','main','device','2027-01-04 22:04:03.048698',2,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(13,2,7,7,'turn','main','device','2027-01-04 22:04:04.093393',2,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(14,2,NULL,NULL,'summary','main','device','2027-01-04 22:04:04.109881',2,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(15,2,8,8,'turn','main','device','2027-01-04 22:04:05.160555',2,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(16,2,NULL,NULL,'summary','main','device','2027-01-04 22:04:05.174161',2,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(17,1,9,9,'turn','main','device','2027-01-04 22:04:05.193903',2,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(18,1,9,9,'turn','main','device','2027-01-04 22:04:05.283141',2,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(19,1,10,10,'turn','main','device','2027-01-04 22:04:05.306763',2,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(20,1,10,10,'turn','main','device','2027-01-04 22:04:05.500359',3,100,20,0,0.0,'ok','person:1',1,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(21,1,11,11,'turn','main','device','2027-01-04 22:04:05.521983',2,100,20,0,0.0,'ok','person:1',1,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(22,1,11,11,'turn','main','device','2027-01-04 22:04:05.563189',2,100,20,0,0.0,'ok','person:1',1,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(23,1,12,12,'turn','main','device','2027-01-04 22:04:05.580189',2,100,20,0,0.0,'ok','person:1',1,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(24,1,12,12,'turn','main','device','2027-01-04 22:04:05.691517',3,100,20,0,0.0,'ok','person:1',1,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(25,1,14,13,'turn','main','device','2027-01-04 22:04:05.911822',4,100,20,0,0.0,'ok','person:1',1,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(26,1,16,16,'turn','main','device','2027-01-04 22:04:06.964172',2,100,20,0,0.0,'ok','person:1',1,0,'{}','','OpenAI, openai/scripted');
CREATE TABLE mute (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	other_id INTEGER NOT NULL, 
	what VARCHAR NOT NULL, 
	CONSTRAINT uq_mute_person_id_other_id_what UNIQUE (person_id, other_id, what), 
	CONSTRAINT fk_mute_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_mute_other_id FOREIGN KEY(other_id) REFERENCES person (id)
);
INSERT INTO "mute" VALUES(1,1,2,'questions');
INSERT INTO "mute" VALUES(2,1,2,'reminders');
CREATE TABLE origin (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	digest VARCHAR NOT NULL, 
	CONSTRAINT uq_origin_scope_digest UNIQUE (scope, digest)
);
INSERT INTO "origin" VALUES(1,'person:1',0,0,'["step:18"]','5eb58abb09d7de8c76b0c6c0d62628fff0a1484c63ed57edb83aee86ff3f0af6');
CREATE TABLE person (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	standing VARCHAR NOT NULL, 
	via VARCHAR NOT NULL, 
	since DATETIME NOT NULL, 
	was_member BOOLEAN NOT NULL, 
	language VARCHAR NOT NULL, 
	language_chosen BOOLEAN NOT NULL, 
	zone VARCHAR NOT NULL, 
	zone_chosen BOOLEAN NOT NULL, 
	chat_id INTEGER, 
	agent VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	strategy VARCHAR NOT NULL, 
	merged_into INTEGER, 
	claim VARCHAR NOT NULL, 
	claimed DATETIME, in_household BOOLEAN DEFAULT 0 NOT NULL, home_town VARCHAR DEFAULT '' NOT NULL, settings_changes JSON DEFAULT '[]' NOT NULL, language_hinted BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT fk_person_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id), 
	CONSTRAINT fk_person_merged_into FOREIGN KEY(merged_into) REFERENCES person (id)
);
INSERT INTO "person" VALUES(1,'Alice','owner','config','2027-01-04 02:00:00.159135',1,'en',0,'Asia/Shanghai',0,1,'main','','claim',NULL,'',NULL,1,'','[{"key":"2c20a020ba9f7bd022a3d975","before":{"quiet_hours":[1320,480]}}]',1);
INSERT INTO "person" VALUES(2,'Bob','member','config','2027-01-04 02:00:00.162938',1,'en',0,'Asia/Shanghai',0,2,'main','','claim',NULL,'',NULL,1,'','[]',1);
CREATE TABLE posting (
	scope VARCHAR NOT NULL, 
	term BIGINT NOT NULL, 
	place BIGINT NOT NULL, 
	shelf INTEGER NOT NULL, 
	weight INTEGER NOT NULL, 
	CONSTRAINT pk_posting PRIMARY KEY (scope, term, place)
)
 WITHOUT ROWID

;
INSERT INTO "posting" VALUES('group:3',-34064759901322,482922966229712896,5,60);
INSERT INTO "posting" VALUES('group:3',95986698717730,482922966229712896,5,60);
INSERT INTO "posting" VALUES('group:3',123857041135794,482922966229712896,5,60);
INSERT INTO "posting" VALUES('person:1',-135780228250891,482942294656287488,16,58);
INSERT INTO "posting" VALUES('person:1',-126313605282031,482942294656286976,14,72);
INSERT INTO "posting" VALUES('person:1',-126313605282031,482942294656287232,15,72);
INSERT INTO "posting" VALUES('person:1',-126202608211991,482922901805203457,1,61);
INSERT INTO "posting" VALUES('person:1',-126202608211991,482922901805203712,3,75);
INSERT INTO "posting" VALUES('person:1',-120426784410260,482942294656287232,15,57);
INSERT INTO "posting" VALUES('person:1',-100595678850106,482942294656287488,16,73);
INSERT INTO "posting" VALUES('person:1',-99635401968225,482942294656286720,12,73);
INSERT INTO "posting" VALUES('person:1',-76857779934820,482922901805203457,1,61);
INSERT INTO "posting" VALUES('person:1',-76857779934820,482922901805203712,3,75);
INSERT INTO "posting" VALUES('person:1',-57220893305310,482942294656287488,16,58);
INSERT INTO "posting" VALUES('person:1',-50153059633698,482942294656286720,12,58);
INSERT INTO "posting" VALUES('person:1',-48637684468977,482942294656287232,15,57);
INSERT INTO "posting" VALUES('person:1',-45222428221035,482942294656286976,14,56);
INSERT INTO "posting" VALUES('person:1',-39980823382072,482942294656286976,14,84);
INSERT INTO "posting" VALUES('person:1',-37656069854382,482942294656286976,14,56);
INSERT INTO "posting" VALUES('person:1',-24993564943402,482942294656286976,14,72);
INSERT INTO "posting" VALUES('person:1',-22281322827768,482942294656287488,16,58);
INSERT INTO "posting" VALUES('person:1',-21729107950971,482922966229712896,6,60);
INSERT INTO "posting" VALUES('person:1',-3351272220861,482942294656287488,16,73);
INSERT INTO "posting" VALUES('person:1',5821475193789,482942294656287232,15,84);
INSERT INTO "posting" VALUES('person:1',20628638424621,482942294656287744,17,61);
INSERT INTO "posting" VALUES('person:1',22231189823155,482942294656287232,15,80);
INSERT INTO "posting" VALUES('person:1',36299014709412,482922966229712896,6,60);
INSERT INTO "posting" VALUES('person:1',40790384157576,482942294656286976,14,80);
INSERT INTO "posting" VALUES('person:1',48255609913004,482942294656286720,12,58);
INSERT INTO "posting" VALUES('person:1',54044453696702,482942294656286720,12,73);
INSERT INTO "posting" VALUES('person:1',79254852489507,482942294656286720,12,58);
INSERT INTO "posting" VALUES('person:1',84218649544462,482942294656287232,15,57);
INSERT INTO "posting" VALUES('person:1',95404764258514,482922966229712896,6,60);
INSERT INTO "posting" VALUES('person:1',97844413046114,482942294656287488,16,73);
INSERT INTO "posting" VALUES('person:1',108342719065178,482922966229712896,6,60);
INSERT INTO "posting" VALUES('person:1',122601002912531,482942294656287488,16,58);
INSERT INTO "posting" VALUES('person:1',122601002912531,482942294656287744,17,61);
INSERT INTO "posting" VALUES('person:1',128809842118377,482942294656286720,12,73);
INSERT INTO "posting" VALUES('person:1/documents',-90031340848628,482942294656286720,13,60);
INSERT INTO "posting" VALUES('person:1/documents',-26234589279317,482942294656286720,13,60);
INSERT INTO "posting" VALUES('person:1/documents',9939779317211,482942294656286720,13,60);
INSERT INTO "posting" VALUES('person:2',-134431458826644,482922966229713152,8,57);
INSERT INTO "posting" VALUES('person:2',-111639945961333,482922966229713152,8,57);
INSERT INTO "posting" VALUES('person:2',-99635401968225,482922966229713152,8,57);
INSERT INTO "posting" VALUES('person:2',-95445242540940,482922966229712896,4,59);
INSERT INTO "posting" VALUES('person:2',-66849862979967,482922966229713152,8,57);
INSERT INTO "posting" VALUES('person:2',-53053084931411,482942294119415808,4,98);
INSERT INTO "posting" VALUES('person:2',-53053084931411,482942294119415809,4,98);
INSERT INTO "posting" VALUES('person:2',-53053084931411,482942294119415810,4,98);
INSERT INTO "posting" VALUES('person:2',-43474369059844,482922966229713152,8,57);
INSERT INTO "posting" VALUES('person:2',-25764063841399,482922966229712896,4,59);
INSERT INTO "posting" VALUES('person:2',-24305872155783,482922966229712896,4,59);
INSERT INTO "posting" VALUES('person:2',-22281322827768,482942294119415809,4,8);
INSERT INTO "posting" VALUES('person:2',-6508175794423,482942294119415808,4,8);
INSERT INTO "posting" VALUES('person:2',-2958617119949,482922966229713152,8,57);
INSERT INTO "posting" VALUES('person:2',2088612421486,482922966229712896,4,59);
INSERT INTO "posting" VALUES('person:2',5378010965929,482942294119415810,4,8);
INSERT INTO "posting" VALUES('person:2',8303413518684,482922966229713152,8,57);
INSERT INTO "posting" VALUES('person:2',11869020858495,482922966229712896,4,59);
INSERT INTO "posting" VALUES('person:2',19039177107280,482922966229712896,4,59);
INSERT INTO "posting" VALUES('person:2',28490760094750,482942294119415808,4,98);
INSERT INTO "posting" VALUES('person:2',28490760094750,482942294119415809,4,98);
INSERT INTO "posting" VALUES('person:2',28490760094750,482942294119415810,4,98);
INSERT INTO "posting" VALUES('person:2',42047447288857,482922966229713152,8,57);
INSERT INTO "posting" VALUES('person:2',44327178913756,482922966229713152,8,57);
INSERT INTO "posting" VALUES('person:2',44792387219056,482922966229713152,8,57);
INSERT INTO "posting" VALUES('person:2',56790431963018,482922966229713152,8,57);
INSERT INTO "posting" VALUES('person:2',112545789068729,482922966229712896,4,59);
INSERT INTO "posting" VALUES('person:2',136804867679327,482922966229713152,8,57);
CREATE TABLE quiet_hours (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	starts INTEGER NOT NULL, 
	ends INTEGER NOT NULL, 
	CONSTRAINT uq_quiet_hours_person_id UNIQUE (person_id), 
	CONSTRAINT fk_quiet_hours_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "quiet_hours" VALUES(1,1,1380,420);
CREATE TABLE quota (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	channel VARCHAR NOT NULL, 
	month VARCHAR NOT NULL, 
	calls INTEGER NOT NULL, 
	warned BOOLEAN NOT NULL, 
	spent BOOLEAN NOT NULL, 
	CONSTRAINT uq_quota_channel_month UNIQUE (channel, month)
);
INSERT INTO "quota" VALUES(1,'feishu','2027-01',3,0,0);
CREATE TABLE repair (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server VARCHAR NOT NULL, 
	scope VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	until DATETIME NOT NULL
);
CREATE TABLE roster_entry (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat_id INTEGER NOT NULL, 
	address VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	username VARCHAR NOT NULL, 
	mentioned DATETIME, 
	joined DATETIME, 
	CONSTRAINT uq_roster_entry_chat_id_address UNIQUE (chat_id, address), 
	CONSTRAINT fk_roster_entry_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "roster_entry" VALUES(1,3,'1001','Alice','alice',NULL,NULL);
CREATE TABLE scan (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	digest VARCHAR NOT NULL, 
	page INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_scan_scope_digest_page UNIQUE (scope, digest, page)
);
CREATE TABLE schedule (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	"key" VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	job JSON NOT NULL, 
	cue JSON NOT NULL, 
	rule VARCHAR NOT NULL, 
	zone VARCHAR NOT NULL, 
	due DATETIME NOT NULL, 
	status VARCHAR NOT NULL, 
	receiver_id INTEGER, 
	until_done BOOLEAN NOT NULL, 
	nudges INTEGER NOT NULL, 
	nudge_at DATETIME, changes JSON DEFAULT '[]' NOT NULL, before_late JSON DEFAULT '{}' NOT NULL, late_at DATETIME, mention VARCHAR DEFAULT '' NOT NULL, 
	CONSTRAINT fk_schedule_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_schedule_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id), 
	CONSTRAINT uq_schedule_key UNIQUE ("key"), 
	CONSTRAINT fk_schedule_receiver_id FOREIGN KEY(receiver_id) REFERENCES person (id)
);
INSERT INTO "schedule" VALUES(1,'person:1',0,0,'[]',1,1,'',0,'fa34364e7d0b3a32e11b15e5','water the fern','{}','{}','','Asia/Shanghai','2027-01-06 22:04:06.912690','active',NULL,0,0,NULL,'[]','{}',NULL,'');
CREATE TABLE share (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	resource VARCHAR NOT NULL, 
	CONSTRAINT uq_share_person_id_resource UNIQUE (person_id, resource), 
	CONSTRAINT fk_share_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "share" VALUES(1,2,'mcp.home');
CREATE TABLE shelf (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	app VARCHAR NOT NULL, 
	speaker VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	size INTEGER NOT NULL, 
	CONSTRAINT uq_shelf_scope_app_speaker_outside UNIQUE (scope, app, speaker, outside)
);
INSERT INTO "shelf" VALUES(1,'person:1','chat','Alice',0,1);
INSERT INTO "shelf" VALUES(3,'person:1','fact','',0,1);
INSERT INTO "shelf" VALUES(4,'person:2','chat','Bob',0,4);
INSERT INTO "shelf" VALUES(5,'group:3','chat','Alice',0,1);
INSERT INTO "shelf" VALUES(6,'person:1','remember','Alice',0,1);
INSERT INTO "shelf" VALUES(8,'person:2','insight','',0,1);
INSERT INTO "shelf" VALUES(12,'person:1','files','main',0,1);
INSERT INTO "shelf" VALUES(13,'person:1/documents','person:1','',0,1);
INSERT INTO "shelf" VALUES(14,'person:1','skills','main',1,1);
INSERT INTO "shelf" VALUES(15,'person:1','agents','',0,1);
INSERT INTO "shelf" VALUES(16,'person:1','team','',0,1);
INSERT INTO "shelf" VALUES(17,'person:1','team','flow',1,1);
CREATE TABLE sign_in (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	digest VARCHAR NOT NULL, 
	is_used BOOLEAN NOT NULL, 
	browser VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	expires DATETIME NOT NULL, 
	CONSTRAINT fk_sign_in_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT uq_sign_in_digest UNIQUE (digest)
);
CREATE TABLE skill (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	name VARCHAR NOT NULL, 
	description VARCHAR NOT NULL, 
	files JSON NOT NULL, 
	path VARCHAR NOT NULL, 
	version VARCHAR NOT NULL
, assets JSON DEFAULT '{}' NOT NULL, added_by VARCHAR DEFAULT '' NOT NULL, removed_by VARCHAR DEFAULT '' NOT NULL, removed DATETIME);
INSERT INTO "skill" VALUES(1,'person:1',0,0,'["step:27"]','weekly-report','Write the team''s status update. 写周报。','{"SKILL.md":"---\nname: weekly-report\ndescription: Write the team''s status update. 写周报。\n---\n\nOpen with the three biggest wins.\n"}','reports/SKILL.md','7fe1c294e1255cabd4ea063c92fb5a122ebdca13edda3fb8e4fff7232bd4e499','{}','3bff038e221528e5f3f64536','',NULL);
CREATE TABLE stage (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	task_id INTEGER NOT NULL, 
	parent_id INTEGER, 
	name VARCHAR NOT NULL, 
	part VARCHAR NOT NULL, 
	"plan" JSON NOT NULL, 
	progress VARCHAR NOT NULL, 
	person_id INTEGER NOT NULL, 
	agent VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	path JSON NOT NULL, 
	asker_id INTEGER, 
	turn_id INTEGER, 
	action_id INTEGER, 
	refused JSON NOT NULL, 
	tries INTEGER NOT NULL, 
	result JSON NOT NULL, 
	at DATETIME NOT NULL, 
	started DATETIME, 
	deadline DATETIME, 
	CONSTRAINT fk_stage_task_id FOREIGN KEY(task_id) REFERENCES task (id), 
	CONSTRAINT fk_stage_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "stage" VALUES(1,'person:1',1,0,'["task:1","step:31","step:32"]',1,NULL,'a','work','{"prompt":{"en":"Draft."},"role":"writer","skills":[],"data":[],"needs":[],"outputs":{},"deadline":null,"settle":"vote","ask":"","draft":true,"approve":""}','done',1,'writer','','["flow","Alice/writer"]',NULL,14,NULL,'[]',0,'{"parts":{"Conclusions":"drafted","Key data":"none","Constraints":"none"},"outputs":{},"sources":[],"gaps":[]}','2027-01-04 22:04:05.854169','2027-01-04 22:04:05.871056',NULL);
CREATE TABLE step (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	turn_id INTEGER NOT NULL, 
	from_model BOOLEAN NOT NULL, 
	text VARCHAR NOT NULL, 
	context VARCHAR NOT NULL, 
	message VARCHAR NOT NULL, 
	reasons JSON NOT NULL, 
	media JSON NOT NULL, 
	recalled JSON NOT NULL, 
	calls JSON NOT NULL, 
	replay JSON NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_step_turn_id FOREIGN KEY(turn_id) REFERENCES turn (id)
);
INSERT INTO "step" VALUES(1,'person:1',0,0,'[]',1,0,'(forgotten)','','100','[]','[]','[]','[]','{}','2027-01-04 02:00:01.514772');
INSERT INTO "step" VALUES(2,'person:1',0,0,'["step:1"]',1,1,'(forgotten)','','','[]','[]','[]','[]','{}','2027-01-04 02:00:01.593484');
INSERT INTO "step" VALUES(3,'person:1',0,0,'[]',2,0,'I live in Porto','','104','[]','[]','[]','[]','{}','2027-01-04 02:00:01.626449');
INSERT INTO "step" VALUES(4,'person:1',0,0,'["step:3"]',2,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:00:01.639521');
INSERT INTO "step" VALUES(5,'person:2',0,0,'[]',3,0,'我的储物柜是 4417 号','','106','[]','[]','[]','[]','{}','2027-01-04 02:04:01.704853');
INSERT INTO "step" VALUES(6,'person:2',0,0,'["step:5"]',3,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:04:01.747396');
INSERT INTO "step" VALUES(7,'group:3',0,0,'["person:1"]',4,0,'the printer needs toner','','108','[]','[]','[]','[]','{}','2027-01-04 02:04:01.783588');
INSERT INTO "step" VALUES(8,'group:3',0,0,'["step:7"]',4,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:04:01.804891');
INSERT INTO "step" VALUES(9,'person:1',0,0,'[]',5,0,'see to it','','110','[]','[]','[]','[]','{}','2027-01-04 02:04:01.812108');
INSERT INTO "step" VALUES(10,'person:1',0,0,'["step:9"]',5,1,'','','','[]','[]','[]','[{"id":"call_1","name":"remember","arguments":{"text":"The dog is called Rex"},"fault":"","replay":{}},{"id":"call_2","name":"keep_lesson","arguments":{"text":"Be brief","about":"x"},"fault":"","replay":{}}]','{}','2027-01-04 02:04:01.822995');
INSERT INTO "step" VALUES(11,'person:1',0,0,'["step:9","step:10","action:2","action:3"]',5,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:04:01.907854');
INSERT INTO "step" VALUES(12,'person:2',0,0,'[]',6,0,'0 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat','','112','[]','[]','[]','[]','{}','2027-01-04 22:04:03.016645');
INSERT INTO "step" VALUES(13,'person:2',0,0,'["step:12"]',6,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:03.052718');
INSERT INTO "step" VALUES(14,'person:2',0,0,'[]',7,0,'1 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat','','114','[]','[]','[]','[]','{}','2027-01-04 22:04:04.064206');
INSERT INTO "step" VALUES(15,'person:2',0,0,'["step:14"]',7,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:04.097222');
INSERT INTO "step" VALUES(16,'person:2',0,0,'[]',8,0,'2 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat','','116','[]','[]','[]','[]','{}','2027-01-04 22:04:05.125615');
INSERT INTO "step" VALUES(17,'person:2',0,0,'["step:16","episode:15"]',8,1,'ok','','','[]','[]','[{"sources":["episode:15"],"why":["words"]}]','[]','{}','2027-01-04 22:04:05.164278');
INSERT INTO "step" VALUES(18,'person:1',0,0,'[]',9,0,'see to it','','118','[]','[]','[]','[]','{}','2027-01-04 22:04:05.187483');
INSERT INTO "step" VALUES(19,'person:1',0,0,'["step:18"]',9,1,'','','','[]','[]','[]','[{"id":"call_3","name":"write_file","arguments":{"path":"notes/a.txt","content":"The boiler was serviced in May.","append":true},"fault":"","replay":{}}]','{}','2027-01-04 22:04:05.197101');
INSERT INTO "step" VALUES(20,'person:1',0,0,'["step:18","step:19","action:4"]',9,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.287090');
INSERT INTO "step" VALUES(21,'person:1',0,0,'[]',10,0,'see to it','','122','[]','[]','[]','[]','{}','2027-01-04 22:04:05.298677');
INSERT INTO "step" VALUES(22,'person:1',0,0,'["step:21"]',10,1,'','','','[]','[]','[]','[{"id":"call_4","name":"read_file","arguments":{"path":"long.txt"},"fault":"","replay":{}}]','{}','2027-01-04 22:04:05.310908');
INSERT INTO "step" VALUES(23,'person:1',1,0,'["step:21","step:22","action:5"]',10,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.504775');
INSERT INTO "step" VALUES(24,'person:1',0,0,'[]',11,0,'see to it','','124','[]','[]','[]','[]','{}','2027-01-04 22:04:05.514407');
INSERT INTO "step" VALUES(25,'person:1',1,0,'["step:24"]',11,1,'','','','[]','[]','[]','[{"id":"call_5","name":"search_documents","arguments":{"query":"boiler"},"fault":"","replay":{}}]','{}','2027-01-04 22:04:05.525596');
INSERT INTO "step" VALUES(26,'person:1',1,0,'["step:24","step:25","action:6"]',11,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.566416');
INSERT INTO "step" VALUES(27,'person:1',0,0,'[]',12,0,'see to it','','126','[]','[]','[]','[]','{}','2027-01-04 22:04:05.574137');
INSERT INTO "step" VALUES(28,'person:1',1,0,'["step:27"]',12,1,'','','','[]','[]','[]','[{"id":"call_6","name":"add_skill","arguments":{"path":"reports"},"fault":"","replay":{}}]','{}','2027-01-04 22:04:05.583398');
INSERT INTO "step" VALUES(29,'person:1',1,0,'["step:27","step:28","action:7"]',12,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.695523');
INSERT INTO "step" VALUES(30,'person:1',1,0,'["task:1"]',13,0,'/run flow','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.852663');
INSERT INTO "step" VALUES(31,'person:1',1,0,'["stage:1"]',14,0,'Draft.','[flow gives you this work. Your answer goes back there, not to the person.]
Answer under exactly these headings, in this order. Later stages see only the first three.
Conclusions: the gist, in a few sentences
Key data: the figures, names and sources that others need
Constraints: what is uncertain, or must be respected
Full text: the whole work','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.874878');
INSERT INTO "step" VALUES(32,'person:1',1,0,'["step:31"]',14,1,'Conclusions: drafted
Key data: none
Constraints: none
Full text: drafted','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.920411');
INSERT INTO "step" VALUES(33,'person:1',1,0,'["stage:1"]',15,1,'Task 1 · flow
drafted','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.935039');
INSERT INTO "step" VALUES(34,'person:1',0,0,'[]',16,0,'see to it','','170','[]','[]','[]','[]','{}','2027-01-04 22:04:06.947426');
INSERT INTO "step" VALUES(35,'person:1',1,0,'["step:34"]',16,1,'','','','[]','[]','[]','[{"id":"call_7","name":"write_file","arguments":{"path":"waiting.txt","content":"approved after the upgrade","append":true},"fault":"","replay":{}}]','{}','2027-01-04 22:04:06.967744');
CREATE TABLE summary (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	conversation_id INTEGER NOT NULL, 
	era INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	CONSTRAINT uq_summary_conversation_id UNIQUE (conversation_id), 
	CONSTRAINT fk_summary_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversation (id)
);
INSERT INTO "summary" VALUES(2,'person:2',0,0,'[]',2,0,'Task: plan a trip
State: Lisbon is chosen
Open items: book the train');
CREATE TABLE synced (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	item VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	fate VARCHAR NOT NULL, 
	CONSTRAINT uq_synced_name UNIQUE (name)
);
INSERT INTO "synced" VALUES(1,'d524aa4d44ad86a24a1ecda0','episode:1','',0,'forgotten');
INSERT INTO "synced" VALUES(2,'d199783e7b34d04ee0c926d7','episode:2','',0,'forgotten');
INSERT INTO "synced" VALUES(3,'5f21342a92bfde830ff9fd60','episode:3','6c76829bb59e17fc771001ae17ba9432',0,'kept');
INSERT INTO "synced" VALUES(4,'f3ad2b838a232e0498a4f8ec','episode:4','ea2d9fa149edb746f710d24346fea2b9',0,'kept');
INSERT INTO "synced" VALUES(5,'cae40e17b19c4b5889831de5','episode:10','8d73d5d0b92f7bb2a7e153c480ab70f3',0,'kept');
INSERT INTO "synced" VALUES(6,'4aa7915324b4ca575bd93601','episode:12','2e1beb2a01033e232279e6d793e0b288',0,'kept');
INSERT INTO "synced" VALUES(7,'2076171ffcac12e4ba16ace2','episode:13','',0,'forgotten');
INSERT INTO "synced" VALUES(8,'2e34df36a1089a9dfa7bed1a','episode:21','5afb8421650d1d534e9200129ee6cca7',0,'kept');
INSERT INTO "synced" VALUES(9,'e080492f278f8ea6d9879554','episode:22','3a44b169e248a0fdae231a701b6c6701',0,'kept');
INSERT INTO "synced" VALUES(10,'da42f811e7ad9c35035d6f23','episode:23','bb8c0baa13c3191664e6fc9856a24503',0,'kept');
INSERT INTO "synced" VALUES(11,'6f4cdc74e77a04de84a82b30','episode:24','8a83111cefab056746b36269842d1e7d',0,'kept');
INSERT INTO "synced" VALUES(12,'9b0aa55881f0525c120eb879','episode:25','08bc7ba90a2989c59ef63d91875851d8',0,'kept');
INSERT INTO "synced" VALUES(13,'6f93cb2640b10e2318434a87','episode:26','d16cb6fd3627d0a23bb51a34d20ff668',0,'kept');
INSERT INTO "synced" VALUES(14,'71aa7af37dd4373e100e5c1c','episode:28','36faf2f50203542ffad4ff65baa213d1',0,'kept');
INSERT INTO "synced" VALUES(15,'0b910cbca50d13c4cf21e66b','episode:29','a88df99105844d084eb7f57cec609773',0,'kept');
INSERT INTO "synced" VALUES(16,'ff5f8d6e0379c8eb6faded03','episode:30','ad13f58a343e66bd122d18111078533c',0,'kept');
INSERT INTO "synced" VALUES(17,'434da79faf6d20dbf3bce5fd','episode:31','21732d1ee47b10f4166bd72564e55dfb',0,'kept');
INSERT INTO "synced" VALUES(18,'c70748dbda0a486bb464eb67','episode:32','1d18b31de3956cf3afbd10e94479c1d2',0,'kept');
INSERT INTO "synced" VALUES(19,'383f405f32d7f1ec9e74a8a1','episode:33','e822c4b603269628e328c501f6893492',0,'kept');
INSERT INTO "synced" VALUES(20,'892fceec74b79dd0b34f02f2','episode:34','7d6c0644bde340cd5424f95ba7ad554d',0,'kept');
INSERT INTO "synced" VALUES(21,'6ca266c3e7dea2855e75cd06','episode:11','88799ee50dcf31571e2cf53f3712e533',0,'kept');
INSERT INTO "synced" VALUES(22,'3db5f2b6bc51e160f04afab9','fact:1','07b88a1d52ccdd1b800571ffce22c948',0,'kept');
INSERT INTO "synced" VALUES(23,'5ed27ef3a979fede329bdd69','lesson:1','b3b784bd640a25c09cbcbd7e21839def',0,'kept');
CREATE TABLE task (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	turn_id INTEGER NOT NULL, 
	"key" VARCHAR, 
	title VARCHAR NOT NULL, 
	workflow VARCHAR NOT NULL, 
	inputs JSON NOT NULL, 
	strategy VARCHAR NOT NULL, 
	course VARCHAR NOT NULL, 
	own_topic BOOLEAN NOT NULL, 
	paused DATETIME, 
	at DATETIME NOT NULL, 
	ended DATETIME, 
	CONSTRAINT fk_task_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_task_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id), 
	CONSTRAINT uq_task_turn_id UNIQUE (turn_id), 
	CONSTRAINT fk_task_turn_id FOREIGN KEY(turn_id) REFERENCES turn (id), 
	CONSTRAINT uq_task_key UNIQUE ("key")
);
INSERT INTO "task" VALUES(1,'person:1',1,0,'[]',1,1,'',0,13,'4b65c80f56dbf58810d05fe6','flow','flow','{}','claim','done',0,NULL,'2027-01-04 22:04:05.851162','2027-01-04 22:04:05.930286');
CREATE TABLE tombstone (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	rows JSON NOT NULL, 
	swept BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, unerased INTEGER DEFAULT '0' NOT NULL, closes_account BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT fk_tombstone_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT uq_tombstone_key UNIQUE ("key")
);
INSERT INTO "tombstone" VALUES(1,1,'0ddc5967ac2119f97b40b651','["action:20","episode:13","episode:2","episode:1","step:2","step:1"]',1,'2027-01-04 22:04:06.837883',0,0);
CREATE TABLE transcript (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	sealed BLOB NOT NULL, 
	digest VARCHAR NOT NULL, 
	file BLOB, 
	off_record BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_transcript_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
CREATE TABLE turn (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	conversation_id INTEGER NOT NULL, 
	era INTEGER NOT NULL, 
	folded BOOLEAN NOT NULL, 
	"trigger" VARCHAR NOT NULL, 
	parent_id INTEGER, 
	root_id INTEGER, 
	phase VARCHAR NOT NULL, 
	epoch INTEGER NOT NULL, 
	counted_after INTEGER NOT NULL, 
	counted_from DATETIME NOT NULL, 
	rights JSON, 
	payer_id INTEGER, 
	model VARCHAR NOT NULL, 
	job VARCHAR NOT NULL, 
	off_record BOOLEAN NOT NULL, 
	released BOOLEAN NOT NULL, 
	beat DATETIME, 
	reason VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	ended DATETIME, restarts INTEGER DEFAULT '0' NOT NULL, preview VARCHAR DEFAULT '' NOT NULL, 
	CONSTRAINT fk_turn_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversation (id), 
	CONSTRAINT fk_turn_parent_id FOREIGN KEY(parent_id) REFERENCES turn (id), 
	CONSTRAINT fk_turn_root_id FOREIGN KEY(root_id) REFERENCES turn (id)
);
INSERT INTO "turn" VALUES(1,1,0,0,'message',NULL,NULL,'done',2,0,'2027-01-04 02:00:01.513093','null',NULL,'','',0,0,'2027-01-04 02:00:01.540721','','2027-01-04 02:00:01.513113','2027-01-04 02:00:01.594785',0,'');
INSERT INTO "turn" VALUES(2,1,1,0,'message',NULL,NULL,'done',1,0,'2027-01-04 02:00:01.626219','null',NULL,'','',0,0,'2027-01-04 02:00:01.629877','','2027-01-04 02:00:01.626233','2027-01-04 02:00:01.640037',0,'');
INSERT INTO "turn" VALUES(3,2,0,1,'message',NULL,NULL,'done',1,0,'2027-01-04 02:04:01.704536','null',NULL,'','',0,0,'2027-01-04 02:04:01.725005','','2027-01-04 02:04:01.704555','2027-01-04 02:04:01.747721',0,'');
INSERT INTO "turn" VALUES(4,3,0,0,'message',NULL,NULL,'done',1,0,'2027-01-04 02:04:01.783285','null',NULL,'','',0,0,'2027-01-04 02:04:01.786059','','2027-01-04 02:04:01.783308','2027-01-04 02:04:01.805481',0,'');
INSERT INTO "turn" VALUES(5,1,1,0,'message',NULL,NULL,'done',1,0,'2027-01-04 02:04:01.811901','null',NULL,'','',0,0,'2027-01-04 02:04:01.815062','','2027-01-04 02:04:01.811913','2027-01-04 02:04:01.910283',0,'');
INSERT INTO "turn" VALUES(6,2,0,1,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:03.016401','null',NULL,'','',0,0,'2027-01-04 22:04:03.022825','','2027-01-04 22:04:03.016411','2027-01-04 22:04:03.053491',0,'');
INSERT INTO "turn" VALUES(7,2,0,1,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:04.063953','null',NULL,'','',0,0,'2027-01-04 22:04:04.072225','','2027-01-04 22:04:04.063968','2027-01-04 22:04:04.098412',0,'');
INSERT INTO "turn" VALUES(8,2,0,0,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:05.125449','null',NULL,'','',0,0,'2027-01-04 22:04:05.130678','','2027-01-04 22:04:05.125459','2027-01-04 22:04:05.166302',0,'');
INSERT INTO "turn" VALUES(9,1,1,0,'message',NULL,NULL,'done',2,0,'2027-01-04 22:04:05.187197','null',NULL,'','',0,0,'2027-01-04 22:04:05.276742','','2027-01-04 22:04:05.187210','2027-01-04 22:04:05.287745',0,'');
INSERT INTO "turn" VALUES(10,1,1,0,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:05.298456','null',NULL,'','',0,0,'2027-01-04 22:04:05.301959','','2027-01-04 22:04:05.298470','2027-01-04 22:04:05.505322',0,'');
INSERT INTO "turn" VALUES(11,1,1,0,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:05.514250','null',NULL,'','',0,0,'2027-01-04 22:04:05.517082','','2027-01-04 22:04:05.514259','2027-01-04 22:04:05.566995',0,'');
INSERT INTO "turn" VALUES(12,1,1,0,'message',NULL,NULL,'done',2,0,'2027-01-04 22:04:05.573912','null',NULL,'','',0,0,'2027-01-04 22:04:05.684901','','2027-01-04 22:04:05.573924','2027-01-04 22:04:05.696205',0,'');
INSERT INTO "turn" VALUES(13,4,0,0,'workflow',NULL,NULL,'done',0,0,'2027-01-04 22:04:05.850768','null',NULL,'','',0,0,NULL,'','2027-01-04 22:04:05.850787','2027-01-04 22:04:05.930342',0,'');
INSERT INTO "turn" VALUES(14,5,0,0,'task',13,13,'done',1,0,'2027-01-04 22:04:05.874591','null',NULL,'','',0,0,'2027-01-04 22:04:05.895987','','2027-01-04 22:04:05.874604','2027-01-04 22:04:05.920643',0,'');
INSERT INTO "turn" VALUES(15,1,2,0,'report',NULL,NULL,'done',0,0,'2027-01-04 22:04:05.934529','null',NULL,'','',0,0,NULL,'','2027-01-04 22:04:05.934543','2027-01-04 22:04:05.934766',0,'');
INSERT INTO "turn" VALUES(16,1,2,0,'message',NULL,NULL,'waiting',1,0,'2027-01-04 22:04:06.947217','null',NULL,'','',0,0,'2027-01-04 22:04:06.950412','','2027-01-04 22:04:06.947230',NULL,0,'');
CREATE TABLE waiting_file (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	sender VARCHAR NOT NULL, 
	place VARCHAR NOT NULL, 
	sealed BLOB NOT NULL, 
	at DATETIME NOT NULL
);
CREATE INDEX ix_audit_person_id ON audit (person_id);
CREATE INDEX ix_event_waiting ON event (handled, lane);
CREATE INDEX ix_account_person_id ON account (person_id);
CREATE INDEX ix_action_person_id ON action (person_id);
CREATE INDEX ix_action_batch ON action (batch);
CREATE INDEX ix_action_turn_id ON action (turn_id);
CREATE INDEX ix_action_state ON action (state);
CREATE INDEX ix_action_approval_id ON action (approval_id);
CREATE INDEX ix_approval_person_id ON approval (person_id);
CREATE INDEX ix_approval_waiting ON approval (is_open, expires);
CREATE INDEX ix_connection_name ON connection (name);
CREATE INDEX ix_conversation_person_id ON conversation (person_id);
CREATE INDEX ix_grants_person_id ON grants (person_id);
CREATE INDEX ix_letter_person_id ON letter (person_id);
CREATE INDEX ix_letter_waiting ON letter (stage, chat_id);
CREATE INDEX ix_letter_revises ON letter (revises);
CREATE INDEX ix_letter_about ON letter (about);
CREATE INDEX ix_modelcall_root_id ON modelcall (root_id);
CREATE INDEX ix_modelcall_person_id_at ON modelcall (person_id, at);
CREATE INDEX ix_modelcall_turn_id ON modelcall (turn_id);
CREATE INDEX ix_schedule_due ON schedule (status, due);
CREATE INDEX ix_schedule_person_id ON schedule (person_id);
CREATE INDEX ix_schedule_nudge_at ON schedule (nudge_at);
CREATE INDEX ix_link_digest ON link (digest);
CREATE INDEX ix_long_result_at ON long_result (at);
CREATE INDEX ix_turn_root_id ON turn (root_id);
CREATE INDEX ix_turn_live ON turn (phase, conversation_id);
CREATE INDEX ix_turn_job ON turn (job);
CREATE INDEX ix_turn_conversation_id_era_folded ON turn (conversation_id, era, folded);
CREATE INDEX ix_step_turn_id ON step (turn_id);
CREATE INDEX ix_episode_scope_thread_at ON episode (scope, thread, at);
CREATE INDEX ix_episode_scope_at ON episode (scope, at);
CREATE INDEX ix_embedding_scope ON embedding (scope);
CREATE INDEX ix_fact_scope_node ON fact (scope, node);
CREATE INDEX ix_fact_scope_hold_priority ON fact (scope, hold, priority);
CREATE INDEX ix_chore_due ON chore (due);
CREATE INDEX ix_lesson_scope_use ON lesson (scope, use);
CREATE INDEX ix_task_course_chat_id ON task (course, chat_id);
CREATE INDEX ix_task_person_id ON task (person_id);
CREATE INDEX ix_memo_task_id ON memo (task_id);
CREATE INDEX ix_stage_task_id ON stage (task_id);
CREATE INDEX ix_stage_person_id ON stage (person_id);
CREATE INDEX ix_stage_turn_id ON stage (turn_id);
CREATE INDEX ix_stage_progress_person_id ON stage (progress, person_id);
CREATE INDEX ix_list_item_list ON list_item (scope, name);
CREATE INDEX ix_scan_at ON scan (at);
CREATE INDEX ix_skill_scope ON skill (scope);
CREATE INDEX ix_synced_item ON synced (item);
CREATE INDEX ix_group_member_chat_id ON group_member (chat_id);
CREATE INDEX ix_schedule_late_at ON schedule (late_at);
CREATE INDEX ix_episode_scope_pinned ON episode (scope, pinned);
CREATE INDEX ix_roster_entry_address ON roster_entry (address);
CREATE INDEX ix_meeting_entry_key ON meeting_entry ("key");
CREATE INDEX ix_meeting_entry_person_id ON meeting_entry (person_id);
CREATE INDEX ix_waiting_file_sender ON waiting_file (sender);
CREATE INDEX ix_sign_in_person_id ON sign_in (person_id);
CREATE INDEX ix_transcript_key ON transcript ("key");
CREATE INDEX ix_transcript_digest ON transcript (digest);
CREATE INDEX ix_transcript_person_id_kind_id ON transcript (person_id, kind, id);
CREATE INDEX ix_action_use ON action (person_id, tool, started);
CREATE UNIQUE INDEX ix_audit_chain_position ON audit (chain, position);
CREATE INDEX ix_person_merged_into ON person (merged_into);
CREATE INDEX ix_chat_is_group ON chat (is_group);
CREATE INDEX ix_task_ended ON task (ended);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('group_member',1);
INSERT INTO "sqlite_sequence" VALUES('chat',3);
INSERT INTO "sqlite_sequence" VALUES('person',2);
INSERT INTO "sqlite_sequence" VALUES('account',2);
INSERT INTO "sqlite_sequence" VALUES('audit',45);
INSERT INTO "sqlite_sequence" VALUES('chore',8);
INSERT INTO "sqlite_sequence" VALUES('mcp_tool',1);
INSERT INTO "sqlite_sequence" VALUES('event',36);
INSERT INTO "sqlite_sequence" VALUES('conversation',5);
INSERT INTO "sqlite_sequence" VALUES('turn',16);
INSERT INTO "sqlite_sequence" VALUES('step',35);
INSERT INTO "sqlite_sequence" VALUES('episode',35);
INSERT INTO "sqlite_sequence" VALUES('shelf',19);
INSERT INTO "sqlite_sequence" VALUES('modelcall',26);
INSERT INTO "sqlite_sequence" VALUES('letter',50);
INSERT INTO "sqlite_sequence" VALUES('action',22);
INSERT INTO "sqlite_sequence" VALUES('fact',1);
INSERT INTO "sqlite_sequence" VALUES('roster_entry',1);
INSERT INTO "sqlite_sequence" VALUES('lesson',1);
INSERT INTO "sqlite_sequence" VALUES('summary',2);
INSERT INTO "sqlite_sequence" VALUES('approval',6);
INSERT INTO "sqlite_sequence" VALUES('grants',1);
INSERT INTO "sqlite_sequence" VALUES('origin',1);
INSERT INTO "sqlite_sequence" VALUES('long_result',1);
INSERT INTO "sqlite_sequence" VALUES('document',1);
INSERT INTO "sqlite_sequence" VALUES('skill',1);
INSERT INTO "sqlite_sequence" VALUES('agent',1);
INSERT INTO "sqlite_sequence" VALUES('task',1);
INSERT INTO "sqlite_sequence" VALUES('stage',1);
INSERT INTO "sqlite_sequence" VALUES('memo',2);
INSERT INTO "sqlite_sequence" VALUES('artefact',1);
INSERT INTO "sqlite_sequence" VALUES('list_item',2);
INSERT INTO "sqlite_sequence" VALUES('quiet_hours',1);
INSERT INTO "sqlite_sequence" VALUES('mark',1);
INSERT INTO "sqlite_sequence" VALUES('mute',2);
INSERT INTO "sqlite_sequence" VALUES('share',1);
INSERT INTO "sqlite_sequence" VALUES('invitation',1);
INSERT INTO "sqlite_sequence" VALUES('link',1);
INSERT INTO "sqlite_sequence" VALUES('quota',1);
INSERT INTO "sqlite_sequence" VALUES('credentials',1);
INSERT INTO "sqlite_sequence" VALUES('connection',1);
INSERT INTO "sqlite_sequence" VALUES('ban',1);
INSERT INTO "sqlite_sequence" VALUES('synced',23);
INSERT INTO "sqlite_sequence" VALUES('tombstone',1);
INSERT INTO "sqlite_sequence" VALUES('schedule',1);
COMMIT;
