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
INSERT INTO "account" VALUES(2,2,2,'telegram','1002','bob',0);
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
INSERT INTO "action" VALUES(1,'person:1',0,0,'[]',1,1,'',0,'1cb3a0ddad776cb5871bec70','command:1cb3a0ddad776cb5871bec70',NULL,NULL,'','command','','/new','','{}',NULL,'done',NULL,'irreversible','/new','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 02:00:03.155773',NULL,'2027-01-04 02:00:03.155582',0,'[]',0,'{}');
INSERT INTO "action" VALUES(2,'person:1',0,0,'["step:9"]',1,1,'',0,'3570d4734404c0f0db6098ee','step:10',5,1,'main','request','see to it','remember','memory','{"text":"The dog is called Rex"}',NULL,'done',NULL,'note','Keep a note','The dog is called Rex','','','',1,1,0,'','[]',0,NULL,NULL,'Remembered: The dog is called Rex','2027-01-04 02:04:03.532896','2027-01-04 02:04:03.579691','2027-01-04 02:04:03.596457',0,'[]',0,'{}');
INSERT INTO "action" VALUES(3,'person:1',0,0,'["step:9"]',1,1,'',0,'c6019b44b166dae9c3847c39','step:10',5,1,'main','request','see to it','keep_lesson','memory','{"text":"Be brief","about":"x"}',NULL,'done',NULL,'note','Keep a lesson','Be brief','','','',1,1,0,'','[]',0,NULL,NULL,'Lesson kept: Be brief','2027-01-04 02:04:03.533339','2027-01-04 02:04:03.603644','2027-01-04 02:04:03.618266',0,'[]',0,'{}');
INSERT INTO "action" VALUES(4,'person:1',0,0,'["step:18"]',1,1,'',0,'7b10e5249897a3d8829b95ac','step:19',9,1,'main','request','see to it','write_file','files','{"path":"notes/a.txt","content":"The boiler was serviced in May.","append":true}',NULL,'done',NULL,'write','Create a file','notes/a.txt','absent','5eb58abb09d7de8c76b0c6c0d62628fff0a1484c63ed57edb83aee86ff3f0af6','notes/',1,1,0,'','[]',0,1,NULL,'Saved notes/a.txt.','2027-01-04 22:04:07.424114','2027-01-04 22:04:07.610139','2027-01-04 22:04:07.657811',0,'[]',0,'{}');
INSERT INTO "action" VALUES(5,'person:1',1,0,'["step:21"]',1,1,'',0,'21c2654b90c2d7655b7cb939','step:22',10,1,'main','request','see to it','read_file','files','{"path":"long.txt"}',NULL,'done',NULL,'read','Read a file','long.txt','','','',0,0,0,'','[]',0,NULL,NULL,'filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler 
[Characters 0 to 5733 of 17500. For more, call read_result(result=5, start=5733).]','2027-01-04 22:04:07.866448','2027-01-04 22:04:07.883679','2027-01-04 22:04:08.121523',1,'[]',0,'{}');
INSERT INTO "action" VALUES(6,'person:1',1,0,'["step:24","origin:1"]',1,1,'',0,'535b96597c9d39c0e03243fa','step:25',11,1,'main','request','see to it','search_documents','documents','{"query":"boiler"}',NULL,'done',NULL,'read','Search in documents','all your files','','','',0,0,0,'','[]',0,NULL,NULL,'[notes/a.txt]
The boiler was serviced in May.','2027-01-04 22:04:08.259865','2027-01-04 22:04:08.284107','2027-01-04 22:04:08.336511',0,'[]',0,'{}');
INSERT INTO "action" VALUES(7,'person:1',1,0,'["step:27"]',1,1,'',0,'0715cdf3e3384c7400599e5b','step:28',12,1,'main','request','see to it','add_skill','skills','{"path":"reports"}',NULL,'done',NULL,'irreversible','Set up a skill','weekly-report (reports/SKILL.md)','7fe1c294e1255cabd4ea063c92fb5a122ebdca13edda3fb8e4fff7232bd4e499','82237217aace33d5d4408ee1edbaaa196b4e66c7f338fd2f3f18712c50aefcd0','',1,1,0,'','[]',0,2,NULL,'The skill weekly-report is set up.','2027-01-04 22:04:08.406768','2027-01-04 22:04:08.513166','2027-01-04 22:04:08.531510',0,'[]',0,'{}');
INSERT INTO "action" VALUES(8,'person:1',0,0,'[]',1,1,'',0,'72004f274af71698afe3d614','command:72004f274af71698afe3d614',NULL,NULL,'','command','','/new','','{}',NULL,'done',NULL,'irreversible','/new','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 22:04:08.596414',NULL,'2027-01-04 22:04:08.596244',0,'[]',0,'{}');
INSERT INTO "action" VALUES(9,'person:1',0,0,'[]',1,1,'',0,'48ad6db333e44ca5e99a7a8d','command:7dca933901131c64',NULL,NULL,'','command','/agent','set_agent','agents','{"name":"scout","persona":"Finds things out"}',NULL,'done',NULL,'irreversible','Set up an agent','scout','Finds things out
Skills: –
Tools: all
Model: the default, usual','4f7a8aaebf547df671c702b3c0f8556badfa405dbf3829365cc3b0df50493a7a','',0,0,0,'','[]',0,3,NULL,'The agent scout is ready. /agent use scout switches to it.','2027-01-04 22:04:08.618059','2027-01-04 22:04:08.676352','2027-01-04 22:04:08.691796',0,'[]',0,'{}');
INSERT INTO "action" VALUES(10,'person:1',0,0,'[]',1,1,'',0,'6b066eaaaea3247a4dc955a3','command:362dafc5e5c7c71c',NULL,NULL,'','command','/run flow','run_workflow','team','{"name":"flow","inputs":"","when":""}',NULL,'done',NULL,'irreversible','Run a workflow','flow','54eb0e05074f8911fca14d701e53c385492b2bed17646af1e7a1f24ed2ffcbb4','e49326797ef7fa6143b7d1a3e9bb801630db42168585ea8865470c9dd8b5cf69','',0,0,0,'','[]',0,4,NULL,'Task 1 has begun. /tasks shows it.','2027-01-04 22:04:08.719240','2027-01-04 22:04:08.816444','2027-01-04 22:04:08.902955',0,'[]',0,'{}');
INSERT INTO "action" VALUES(11,'person:1',0,0,'["list_item:1","list_item:2"]',1,1,'',0,'fd2233548ac345da29094cdf','command:1671d7773b286603',NULL,NULL,'','command','/list','add_to_list','lists','{"name":"shopping","items":["flour","yeast"],"space":""}',NULL,'done',NULL,'note','Add to a list','shopping','','','',1,0,0,'','[]',0,NULL,NULL,'Added to shopping: flour, yeast · shared with your household (Alice, Bob)','2027-01-04 22:04:09.041545','2027-01-04 22:04:09.058265','2027-01-04 22:04:09.092459',0,'[]',0,'{}');
INSERT INTO "action" VALUES(12,'person:1',0,0,'[]',1,1,'',0,'05cc92a1784dbe1c59f7413c','command:05cc92a1784dbe1c59f7413c',NULL,NULL,'','command','','change_settings','settings','{"quiet_hours":"23:00-07:00"}',NULL,'done',NULL,'note','','','','','',1,0,0,'','[]',0,NULL,NULL,'Quiet hours: 23:00-07:00','2027-01-04 22:04:09.113978',NULL,'2027-01-04 22:04:09.113850',0,'[]',0,'{}');
INSERT INTO "action" VALUES(13,'person:1',0,0,'[]',1,1,'',0,'7b0c9cca4a41ee1dae0c4243','command:7b0c9cca4a41ee1dae0c4243',NULL,NULL,'','command','','/privacy','','{}',NULL,'done',NULL,'irreversible','/privacy','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 22:04:09.407376',NULL,'2027-01-04 22:04:09.407168',0,'[]',0,'{}');
INSERT INTO "action" VALUES(14,'person:1',0,0,'[]',1,1,'',0,'749bf8ac77a7ab4d1e232856','command:749bf8ac77a7ab4d1e232856',NULL,NULL,'','command','','/mute','','{}',NULL,'done',NULL,'irreversible','/mute','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 22:04:09.443563',NULL,'2027-01-04 22:04:09.443444',0,'[]',0,'{}');
INSERT INTO "action" VALUES(15,'person:1',0,0,'[]',1,1,'',0,'a398bd129de61ef5b8fa9c01','command:a398bd129de61ef5b8fa9c01',NULL,NULL,'','command','','/mute','','{}',NULL,'done',NULL,'irreversible','/mute','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 22:04:09.452273',NULL,'2027-01-04 22:04:09.452155',0,'[]',0,'{}');
INSERT INTO "action" VALUES(16,'person:1',0,0,'[]',1,1,'',0,'f0d75746abd79f14682e72f1','command:f0d75746abd79f14682e72f1',NULL,NULL,'','command','','/share','','{}',NULL,'done',NULL,'irreversible','/share','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 22:04:09.483385',NULL,'2027-01-04 22:04:09.483238',0,'[]',0,'{}');
INSERT INTO "action" VALUES(17,'person:1',0,0,'[]',1,1,'',0,'e597d4e974631a7ea486aae6','command:e597d4e974631a7ea486aae6',NULL,NULL,'','command','','/invite','','{}',NULL,'done',NULL,'irreversible','/invite','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 22:04:09.513288',NULL,'2027-01-04 22:04:09.513086',0,'[]',0,'{}');
INSERT INTO "action" VALUES(18,'person:1',0,0,'[]',1,1,'',0,'6d47bff92a26a2d009d66f9c','command:fe02f6efb721ea02',NULL,NULL,'','command','/connect safe','connect_account','accounts','{"service":"safe","credentials":1}',NULL,'done',NULL,'read','Connect an account','safe','','','',0,0,0,'','[]',0,NULL,NULL,'Connected Safe: attic.','2027-01-04 22:04:09.582406','2027-01-04 22:04:09.594964','2027-01-04 22:04:09.619429',0,'[]',0,'{}');
INSERT INTO "action" VALUES(19,'person:1',0,0,'[]',1,1,'',0,'eca02eb627ce273967b5b7ce','command:eca02eb627ce273967b5b7ce',NULL,NULL,'','command','','/permissions','','{}',NULL,'done',NULL,'irreversible','/permissions','','','','',0,0,0,'','[]',0,NULL,NULL,'','2027-01-04 22:04:09.700953',NULL,'2027-01-04 22:04:09.700757',0,'[]',0,'{}');
INSERT INTO "action" VALUES(20,'person:1',0,0,'[]',1,1,'',0,'dbfc4fdff5872eb789af9549','command:bde6a419b060b625',NULL,NULL,'','command','','forget','data','{"words":"(forgotten)"}',NULL,'done','stopped','irreversible','Forget','','','','',0,0,0,'','[]',0,5,NULL,'Forgotten.','2027-01-04 22:04:10.392829','2027-01-04 22:04:10.639120','2027-01-04 22:04:10.872677',0,'[]',0,'{}');
INSERT INTO "action" VALUES(21,'person:1',0,0,'[]',1,1,'',0,'1b1375e4ac618df2e6713950','command:3083bf1b2f7c5fdf',NULL,NULL,'','command','/remind in 2 days water the fern','set_reminder','reminders','{"when":"in 2 days water the fern","text":"water the fern","until_done":false,"only_me":false}',NULL,'done',NULL,'note','Set a reminder','water the fern','','','',1,0,0,'','[]',0,NULL,NULL,'Reminder set for Thu at 06:04:10: water the fern','2027-01-04 22:04:10.949883','2027-01-04 22:04:10.959139','2027-01-04 22:04:10.998633',0,'[]',0,'{}');
INSERT INTO "action" VALUES(22,'person:1',1,0,'["step:34"]',1,1,'',0,'ba133425d000a511295b2fc2','step:35',16,1,'main','request','see to it','write_file','files','{"path":"waiting.txt","content":"approved after the upgrade","append":true}',NULL,'pending',NULL,'write','Create a file','waiting.txt','absent','7f7d9cd1607db45efb5ebf02f6967ed36fef3cd2e3c6d4efb41f4b2812d95712','/',1,0,0,'','[]',0,6,NULL,'','2027-01-04 22:04:11.074791',NULL,NULL,0,'[]',0,'{}');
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
INSERT INTO "approval" VALUES(1,1,1,'',0,NULL,0,1,0,'✅ Approved, from now on too. /revoke takes that back.','2027-01-05 22:04:07.497677');
INSERT INTO "approval" VALUES(2,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:08.451662');
INSERT INTO "approval" VALUES(3,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:08.632600');
INSERT INTO "approval" VALUES(4,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:08.766182');
INSERT INTO "approval" VALUES(5,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:10.501788');
INSERT INTO "approval" VALUES(6,1,1,'',0,X'BFE25BECBA14FEA2857CA373E87654DC345A8D0176FFD4596E39CD2E810050DE8BBEB7CF52A2F5449A29A3846DA6769BCDC3AF22A32AA9BC201DB43FE67D8DF9B767922A2A17FFD8D477B4D68F723BD217C68E49227C67E44D180985086EB59EBC220DDD7A2F9088F0088EFF30DF5598E5E2D32CCCE072EFA6AE9AA1B5E78BFC17058C60A649560D1F612A6C22AF21617E442B2E7ED0D10F9F4AB26994982019F98D08F9A8B726B8671B61D9871EB27116B37ADA451EAEA75331076A0F11811EC3E084521BB88C9F7DB7CF1A4F00F71A42B3A0598ECDA306C64F4ECD980FDCC91D4D2FCC20EA2084985E33D41B56DBC0520BBFA71B6AA42022B58AECE4541F48354D2396FF44C8AF2B6B71357AD5D824027364F80BAEB223EDD99F0F8134E60DC0E023469BBFA3E998FE49160D4C66BE73872FA9EF687E1B8231DF5EF4AE2E817563BB5D0CE75248BB76E22AEB70800365499750F69B892E415DBC53ED51176C1A70F6AB64571B8307B09FE959C290EB178123BEECCDBFD3A6F90BC7836FEB8DA271B05A72D91A258C65AC65B7FCF37020D2BFFAB28BB88E90E4483699687D5CEC5A7B17E0020786891BDD618BF34E702B75159803F346D926BB330D4EFFD6FFDCF18702F399FF70A6',0,1,1,'','2027-01-05 22:04:11.092093');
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
INSERT INTO "artefact" VALUES(1,'person:1',1,0,'["stage:1"]',1,'a',1,'stage:1','drafted','2027-01-04 22:04:08.989053');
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
INSERT INTO "audit" VALUES(1,'2027-01-04 02:00:00.724957',1,'admitted','','{"target": "1001", "person": 1, "via": "config"}','81bf064555c2688ad9eeae44fccf15bb','5597da2e3702c70e19ef694a788d6835af850aa7773a6d99a80f47888a71420f','','2ac07a369bacdeb812749c86b3a44accd2b9adca757e11b08bdbfb7651811583','c7bf076a985d0069ff0be7233b1d511d610642c71cc843dc07ed4dff99c759ff887aa5644e460758c37343e6d48877dc37cac81022ecbc07f0f900a22debc108',0,1);
INSERT INTO "audit" VALUES(2,'2027-01-04 02:00:00.729421',1,'admitted','','{"target": "1002", "person": 2, "via": "config"}','65ebc0494c624f60c2931af392788317','c594e404893fddf46c69d547719c53ed013307ae06fc7d2612ce8991eff94023','2ac07a369bacdeb812749c86b3a44accd2b9adca757e11b08bdbfb7651811583','82513ca504f81f3a8584b596bc48a8c681e40d50696289c17e9e10cfcb5a557d','0122c0f6da9f462f4adba6d76e38a4737968da9dd337bac60590bf161942c34d',0,2);
INSERT INTO "audit" VALUES(3,'2027-01-04 02:00:00.729421',2,'admitted','','{"target": "1002", "person": 2, "via": "config"}','2cea0f11b029e03c246fa4040208e3f7','55abb6c188d7a0d9f43b469f81658342f5110959e99982f4f45286be9a0a6bba','82513ca504f81f3a8584b596bc48a8c681e40d50696289c17e9e10cfcb5a557d','c03e282977d0e85bc0b8f8744cdb6c2bdaecaca9cd18fd618e48bf58bc85e4a8','ce2c861dd0cabd0f361e46d1eaccc20b12c01171f1278bc89c79f054d51f88b7b029a1bff66c601832a434d85fb8fa5c47208162a9ac1011e438969b875f260d',0,3);
INSERT INTO "audit" VALUES(4,'2027-01-04 02:04:03.583005',1,'started','remember','{"target": "The dog is called Rex", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 2, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkwMjgyNDMsImV4cCI6MTc5OTAzMDA0MywianRpIjoiMiIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6InJlbWVtYmVyIiwiYXJncyI6IjczODUzNDZiZjc4ZGUwMjc5OGU5Yjc5NGVjNmEzYWY5NmEyZjk1Y2Q1Yzg1YzJjYmQ0NjYxN2MxZDBiMDU0ZTYiLCJ1bmRvIjpmYWxzZX0.Pe7HaqTYfzYqnYJDw8yk4lftR0FLLIiu0m16Os8JMb-1NI2BDJ7icgpJxPr92r1_8Jbqdv_4HlctWzh2XKWZDQ"}','0ceb2241b7cb53e015fa30f292374334','2848402a2bd24ffff64ae6e60e4f8ff31c704cf9765a4b4391e9930e03d534f6','c03e282977d0e85bc0b8f8744cdb6c2bdaecaca9cd18fd618e48bf58bc85e4a8','589b12c712080a92d83679b8435de4b342828a921f8176bed47c4b4fd0944576','086ef939d30d8cf1ba9780ad9b364f402aa735b3d073817a616a5937bdb65f590f172674eef2a92005c60291b709132b49efe65f1e2669e8f897792caf185e04',0,4);
INSERT INTO "audit" VALUES(5,'2027-01-04 02:04:03.598379',1,'done','remember','{"target": "The dog is called Rex", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 2, "by": "policy", "outcome": "Remembered: The dog is called Rex"}','e36dfda596493190d945e322924bb95a','57c78b48ba847fbfd33274a8d35bc8410380b57b35bec0941a0c5a2745e5347c','589b12c712080a92d83679b8435de4b342828a921f8176bed47c4b4fd0944576','7eab42b5a661e55d6c1af0d162742a36992a798073e697df1ef489c1898c3a81','7fc412cf44a22a0441cef228a05a1d8a9933fa3f8631ef2eabc544bb1b7745b283e5e628a7674859fb7672ec137222ddba82dd51551eb1d6f845dcbb5f5db40f',0,5);
INSERT INTO "audit" VALUES(6,'2027-01-04 02:04:03.605021',1,'started','keep_lesson','{"target": "Be brief", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 3, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkwMjgyNDMsImV4cCI6MTc5OTAzMDA0MywianRpIjoiMyIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6ImtlZXBfbGVzc29uIiwiYXJncyI6ImYxYjI0OTViNTkzYzJkNGIyZGUyMzE4M2MyYjUzY2JjYzI3NzY0OGFiMzkwNzNkNjhhNzg3N2JhODJjZGRjNGUiLCJ1bmRvIjpmYWxzZX0.rcXCOLBi9PydXYlnp9YyxBWJXSsUd90tD7pIVwJQpJQhg_OyGgiaG5o1uOA4C1Qfj8USn-EANzfBzuGRbnjcAw"}','2b8f1cd7d6acf02eb1ec8c6c0f9c2c24','b3000d59be39db6bf041869a84277640b414aecbf617f85978b31d2b28d84290','7eab42b5a661e55d6c1af0d162742a36992a798073e697df1ef489c1898c3a81','0f6dcb55f472e05c4815afc57707061fe75670d90e5e535405981df21c2de967','1070b6572098b7e7c3956d6af8dfbb5867b48f1e12c9672bd235b5a63e7fcdcdc4c1b024e1603d96bce51f401ae05e1bdc43bef8f51202e115d2181cb2046409',0,6);
INSERT INTO "audit" VALUES(7,'2027-01-04 02:04:03.619553',1,'done','keep_lesson','{"target": "Be brief", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 3, "by": "policy", "outcome": "Lesson kept: Be brief"}','e8c426b94f7ac5f8b5b7cc83c1ad4e3d','fadb8a7cdb9215780012f12eb1caf106ec9b54ebb386e0245f800b545685b315','0f6dcb55f472e05c4815afc57707061fe75670d90e5e535405981df21c2de967','3bf1bd0703889273972a12bbc0b17ec9ba2d507d92668ba0af9c73d77d0a4dac','277e16eb72e31fe6c5c0ea0ff46e7023233197dd3888de8078b8a94d360ad5bc06920cca594fa600ac5898f0233ecbf9e7c10a13eec2993b0b57d13fddb8c904',0,7);
INSERT INTO "audit" VALUES(8,'2027-01-04 22:04:07.509577',1,'asked','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 4}','01bfbb41758872423db38090c6b9aa8f','25e66b9d075f0c829cf923cbe7b78c85bf334f551dfa3dd55bad0a1420082520','3bf1bd0703889273972a12bbc0b17ec9ba2d507d92668ba0af9c73d77d0a4dac','af7bb3f71e0ceb1448e09e77943682649e2db292d3cfa3488d40e63d6f3275f0','3b610a3e8243866b10a170633a492281765a6dee7efb151f1c678c15fa7331d307256dd6e61ab705011093c9628fe30a327ed9720159b919d2358b123895db04',0,8);
INSERT INTO "audit" VALUES(9,'2027-01-04 22:04:07.576887',1,'approved','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 4}','82f855fd011906a8e96add76bd7d95a5','bbb088e567a334fb793775ed590bf33aeed1098daeb7e5ffec0632ddaa4d71b6','af7bb3f71e0ceb1448e09e77943682649e2db292d3cfa3488d40e63d6f3275f0','88fb9a229efb6d484c3a0941808d63e49a24fba2a2dcd3464f05cdb3920c5075','df52d072d388587eef52761593791b44b928f1a635b90bc1627f2cdb485874d498c8cc88ea899327ce782133aaf80601ad97d2d7937b1a30efadb5735ea53006',0,9);
INSERT INTO "audit" VALUES(10,'2027-01-04 22:04:07.579812',1,'granted','write_file','{"target": "notes/", "where": "direct", "grant": 1}','16bf3110deb106db73cfabdca35aa0eb','ab892391116a1d50ac8485eb7d872af05d04b0a58d4317cc8729a989e6efeb8d','88fb9a229efb6d484c3a0941808d63e49a24fba2a2dcd3464f05cdb3920c5075','8eaab915ccd42945b97fc693c861d82a7bab30c7804d462f726d982e7cbc24fe','3e952edc39e64a951ca3e03e4e697e10889e1b4379d2f83f301e07399a7d9f3658ff2d3579adca05b936c31c13c3157b4ad0dc9aa5b06458f41eb90aeb1a7f0c',0,10);
INSERT INTO "audit" VALUES(11,'2027-01-04 22:04:07.613023',1,'started','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 4, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDcsImV4cCI6MTc5OTEwMjA0NywianRpIjoiNCIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6IndyaXRlX2ZpbGUiLCJhcmdzIjoiMjM3M2I3MDNiYjAwYjE5YzViZTMzYmVmMDA4MjBjODFjYTI5Zjg2YzQzODRkZjE0MjNlNjViYzE4OWQzNDlkNSIsInVuZG8iOmZhbHNlfQ.VE4fZ3owbOlEg0gXjSa9clZ-uHwwP4zHRSzw2Ba5w-QMx1Gdrgn12mxtVT8k31zY7anjwj328ZA0PdCeym5-AA"}','c6392264238b7b26658d3c9089e98d35','66fdd7f1ff7f17821aa5f13541818ae6c65ebba058d4064d03b1172f94da72a7','8eaab915ccd42945b97fc693c861d82a7bab30c7804d462f726d982e7cbc24fe','2edc52262df4a703612b0b88e3993c33b8420e34578a7c3498331af13162e71d','23d2069814bf802a094c52930bb94b6edf1b2a95a93adaef5921e4fcf92683eb34a613a6581b26e80e9f6173118387d2bd05a486bba6cabd19d55465f878600b',0,11);
INSERT INTO "audit" VALUES(12,'2027-01-04 22:04:07.659023',1,'done','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 4, "by": "button", "outcome": "Saved notes/a.txt."}','e8e0d918a54c088c268d41cb8fee23fd','56b842a3194abb527f6e8307fb2452c2c4a54954df7da24c6523e9585a088e2c','2edc52262df4a703612b0b88e3993c33b8420e34578a7c3498331af13162e71d','9e8e42adbddaa347888e76e75acbe136315c64af795af4c1d8c52f817c788a0b','3a07a9d0ec77a44d6309823514b7eb9ee1611dcbfd81c6241c3cca881991de19dc7767ce6fba5a7221f178e2532be6b4b5f436120655cc0ab3c68ed69f531a06',0,12);
INSERT INTO "audit" VALUES(13,'2027-01-04 22:04:08.125679',1,'done','read_file','{"target": "long.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 10, "action": 5, "by": "policy"}','29d0ec8906cece999a9e7e94d6255ccb','e91529282432570eb56078d9068511b01bf1ef9257bc304eae9a1b40fe940ab2','9e8e42adbddaa347888e76e75acbe136315c64af795af4c1d8c52f817c788a0b','4d65a822781499299f1493539de5cb6e7501e5c6cefdcb5eda98b9f5071e1386','b1d42a026c9500600979d92f008aee4cbab008a3542af9a6cbb88fcf9f3f44070821854cd0604835c21b5880534dc182c07b3fec5b9bafe2b60cb67868390907',0,13);
INSERT INTO "audit" VALUES(14,'2027-01-04 22:04:08.338509',1,'done','search_documents','{"target": "all your files", "where": "direct", "why": "request", "note": "see to it", "app": "documents", "agent": "main", "turn": 11, "action": 6, "by": "policy"}','44f2024a1a18da842f6fd3d1193fb33a','a9656b5cea202e1cd50847c9f86a8c1716e8eb9c401c8ff874db87f677f376a6','4d65a822781499299f1493539de5cb6e7501e5c6cefdcb5eda98b9f5071e1386','b12f3de37c5fa247f68a4812f49fcffd42359f137f9c8d07b43eb0c29ca1ca54','d7211c24665e18386a99d5d0c32280146f4a91ef7f4613c284ed66e97deb2c80a1d180e88153a0bc2bacd09d8b0069f7e2b0085519b4791db2a543190a6ad90c',0,14);
INSERT INTO "audit" VALUES(15,'2027-01-04 22:04:08.453223',1,'asked','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 7}','1c69f44c819b3604cc374924a52cad64','fae37ee5f06e151913b2b22dd0aade8b692ced874aa552e04aff0f75aeca05aa','b12f3de37c5fa247f68a4812f49fcffd42359f137f9c8d07b43eb0c29ca1ca54','1fe96be7c05b7ddc272bfd5ab14256f0b3199961373982c5b372db1108c30c17','ba359244cc122ed1dec4c5a5e6732236495392692c44c5c3c34eb5aa5ffda0193ed08cffb4f658c85a9ad57f0b8bfc77986af1d8f17128d1a401d9017596130c',0,15);
INSERT INTO "audit" VALUES(16,'2027-01-04 22:04:08.481730',1,'approved','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 7}','d15b5311b6365e9e070d046c10064009','06c5a0ab5f961632963ccfd7845ee7d50ba4e2467e2a7a7d740d4f9b5647a961','1fe96be7c05b7ddc272bfd5ab14256f0b3199961373982c5b372db1108c30c17','530b9abcfa5d4dbf60c8b161ea3c0dcfbc36570eaab8674b570fccef4cc54190','d3bb4a92fba72e97e474f082de02aae55b73b01ce80c732b912d624ff979fcd52e7a0dbce3519256bed73b3fb30ede8fbf63fc8a781d5ca5bfc599dd8a5b4f0c',0,16);
INSERT INTO "audit" VALUES(17,'2027-01-04 22:04:08.514674',1,'started','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 7, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDgsImV4cCI6MTc5OTEwMjA0OCwianRpIjoiNyIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6ImFkZF9za2lsbCIsImFyZ3MiOiJmNTc4YjIwNjliOWI1MGNhOTJhMjIyNzI2NGE1ZDMxYmRlYzFhMGIyZGFjMGEzMTRhNzQ3ODQ2MjMwZTc3YTM1IiwidW5kbyI6ZmFsc2V9.Iv6lO67PfOEmi81Cwh3l5xKRe601X10ukOSrL5SopRIdGPCiCun3zTdBBJJ95zKiKo1SdAO5khWL8luaKGTTCQ"}','89b34d686ad55889f9e283d3f743c70c','239fee9d2ba726fe6f0f4e1e34a1ec7a00bc0492f7739a8929f1098d6502ad3e','530b9abcfa5d4dbf60c8b161ea3c0dcfbc36570eaab8674b570fccef4cc54190','3414f8b63d8f38fbb8fd8cd84b3212077a51690fb9ae43819643699dc0cb6622','15c6362f8aec7e2b5bef1a2df05467d7498c5b546b48ac8985abf4af34bee4a4870cf8ab76960cc2c094dfdbe765d76cffb8e6794ded14d6f770ed239c4f3d0c',0,17);
INSERT INTO "audit" VALUES(18,'2027-01-04 22:04:08.532568',1,'done','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 7, "by": "button", "outcome": "The skill weekly-report is set up."}','738fcce5ac0bf478392782f9f8015eb4','b12e335fbd4892c038909f4e6d2e88e83b7fa6e1977710ad42bc9ddc901059f3','3414f8b63d8f38fbb8fd8cd84b3212077a51690fb9ae43819643699dc0cb6622','7c5c14fd5f1a7ef8a05f29a4f676e895a58b742a6a2c227dbbb58595f9f81785','c871e3b3be3534ec1e1713d9b6f8b13a6e51828b90c3e06d1bec70e21b3ce68a2b78e52833723f0caabbd9192a8f193f959b3eee55babb3bcbe6538d448c1301',0,18);
INSERT INTO "audit" VALUES(19,'2027-01-04 22:04:08.634008',1,'asked','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 9}','34b24bf03daec14320d01ad7e0652410','3eebaab4057dce2b97ba55609629802f70d33ff9b4be30d025d8cbb3eb955e95','7c5c14fd5f1a7ef8a05f29a4f676e895a58b742a6a2c227dbbb58595f9f81785','13d61c024f14a7e1597ef7becb8d627ea727c334daa60786004b8ec1fd573cf1','b901a55cb3b429f4f8d7d93780d6f8988ac2859a8b58d37e351c4af74da3e3a719b0089886cda6d2cdb1039e257a84780feddfa9947aaa5b4749a26954f6f10f',0,19);
INSERT INTO "audit" VALUES(20,'2027-01-04 22:04:08.658208',1,'approved','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 9}','d4789676e2dbe27c40f678fdab60550b','51d7dd77189f14c13243ecb6807d4ccca7b68ce20c8b5401faa175d02d33acc7','13d61c024f14a7e1597ef7becb8d627ea727c334daa60786004b8ec1fd573cf1','318edfa924f6293123308b16f65c6616aa4ac98a029ff6d4a72f1748df403ca6','e58e3b15f5a584e7c791eaa72e6a27d11e3413fe611a25953f8a3cbfe4f021755e20e72a901238d5153c28f946203c0ad9aaa7f87f5f40c37f1c76520ad66908',0,20);
INSERT INTO "audit" VALUES(21,'2027-01-04 22:04:08.678927',1,'started','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 9, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDgsImV4cCI6MTc5OTEwMjA0OCwianRpIjoiOSIsInN1YiI6IjEiLCJ3aHkiOiJjb21tYW5kIiwibm90ZSI6Ii9hZ2VudCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6InNldF9hZ2VudCIsImFyZ3MiOiI4NDhjOGNmYTc1ZTYzZTFlOTMxZDQ5MmRmZGE1NWMxYTQxNjI0Nzg1YmQzZmZhZDI0MjQ4Njc5YjljMWQ4NDJmIiwidW5kbyI6ZmFsc2V9.Rqd0wE54UMp7gdOD0kVuWxV9NxTwQmw_E9wo2hyoWHYL5I0bgSaT1swra2k0x1obA3G9YmPRVEzTn5FA6LPbDw"}','b093a194fb676f87f14f7a29ea9b0059','bd07bb33083c04781901afc67f06968b9e6dc8acebe2947d7c7def5a6753f8c6','318edfa924f6293123308b16f65c6616aa4ac98a029ff6d4a72f1748df403ca6','f6ebcb51dce3d6f1b9d85ee18303b4f3ef965d6a5302fc20f42072f9da7ae372','fee09c024fabfb6b16809d4e41973f43ebc24717ad8e51d34b41f8a166565340181c031769935f087792f161b5ca406cc65b3518eb886be038b739632c2d2a06',0,21);
INSERT INTO "audit" VALUES(22,'2027-01-04 22:04:08.692876',1,'done','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 9, "by": "button", "outcome": "The agent scout is ready. /agent use scout switches to it."}','b5300fa01123e44777b8c4ad928eb689','538d9c729ae26c9db178c4ab3ebb326997f01a398065ec01405cf492907d94dc','f6ebcb51dce3d6f1b9d85ee18303b4f3ef965d6a5302fc20f42072f9da7ae372','90040933366312662e83a4bb0591592a02f2868e2544c7e596452dce8b681557','1cfa710f83ba8182d374c3fce5994176fbaa760668d7f236951fe05f22fc7def69cfb7fde8398c86913949d32735a38bf8177fa48c2daf025c53b0037323cd0f',0,22);
INSERT INTO "audit" VALUES(23,'2027-01-04 22:04:08.767665',1,'asked','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 10}','f1dce9d1deba37ca654a6c0b71f5ddd2','e9d1a900ef56bd789670273c53d11abce6f07b3def8ad8399cfef93b155debd5','90040933366312662e83a4bb0591592a02f2868e2544c7e596452dce8b681557','d5fd5ee289a1e5cb7d0dd3c5970c20492877ceed89f1300eee52b5ec40b9addc','19d1b512a16878d069bafd0a90d2881bc870f1fdd042aef065c3ac67ca9ec4534254554d903fd5097f4a66cd2bef32ff12afa16f13ca35647330107a8552f90a',0,23);
INSERT INTO "audit" VALUES(24,'2027-01-04 22:04:08.790936',1,'approved','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 10}','8ad6544e446e6edd9b2ae189a406e908','0132c4acea41ec50da4c61d19ae571147ab2641d1abe7f435d734633b1891bc1','d5fd5ee289a1e5cb7d0dd3c5970c20492877ceed89f1300eee52b5ec40b9addc','f95461ea9e4a63e220f0588ddd92f79f9880ae7146c35c838ba408ec31cc17df','3d36732485fe8129d20869a9ad530d4b316b599b40bc9fe285cf2d84d1fce7129d77b4f5cbeccb613b49e922f114f8487b52fa5943c2c8003f888e7067775501',0,24);
INSERT INTO "audit" VALUES(25,'2027-01-04 22:04:08.817742',1,'started','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 10, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDgsImV4cCI6MTc5OTEwMjA0OCwianRpIjoiMTAiLCJzdWIiOiIxIiwid2h5IjoiY29tbWFuZCIsIm5vdGUiOiIvcnVuIGZsb3ciLCJ3aGVyZSI6ImRpcmVjdCIsInRvb2wiOiJydW5fd29ya2Zsb3ciLCJhcmdzIjoiM2NmNDI0MjI2MTJjMDY3NDc3YzA2ZGM2OTdkYWUxZTZkYTI5YzJlNjczMjE5NjIzMjJkNDUwN2UyOGFmZjlhNiIsInVuZG8iOmZhbHNlfQ.EDmFpDm7YAAgYNrIojpt-8hh53Wm6WfSl0HyRall4RhEi6xwO24W3OR2LZ2LIpyhdpgbVVOHrpeb7KjEpeVHDA"}','4d84fd2eeda05be9741c231ea2cc6d0a','42e87b68abd786d649be36db29c365dad9ee0e6d5f247fdcdde3f6cec469c409','f95461ea9e4a63e220f0588ddd92f79f9880ae7146c35c838ba408ec31cc17df','42054dbcda4fc5cfa1202cf3a162c1263c208b7a85805589f3305d15c513af67','74fda82a10bdb5479ce11b29af72970650391f60ad4802515ec6a66f2b2624fea6b4b91e396bfbb4aa2cc66515861f1d837a052e5c3f59289fcac624de2b2507',0,25);
INSERT INTO "audit" VALUES(26,'2027-01-04 22:04:08.904177',1,'done','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 10, "by": "button", "outcome": "Task 1 has begun. /tasks shows it."}','0cb02a83db56c4a26694eccbb38f4e7f','82ba6d2bd72692b2d52236c74feb63748aa36a26a264fc4f4e556b96f8565a91','42054dbcda4fc5cfa1202cf3a162c1263c208b7a85805589f3305d15c513af67','480895a54799d6f56b381b386cd50bc59a7b6af362a5c118112c67bf01f5049b','be10b60580fab4832cf35537d9ac2b692f94583fed6186de9190f71e3bfc44a86ee77c46407a986b7bdbdf092b6ab584e03ec6a95345626abe1c40b43bcb2608',0,26);
INSERT INTO "audit" VALUES(27,'2027-01-04 22:04:09.059561',1,'started','add_to_list','{"target": "shopping", "where": "direct", "why": "command", "note": "/list", "app": "lists", "action": 11, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDksImV4cCI6MTc5OTEwMjA0OSwianRpIjoiMTEiLCJzdWIiOiIxIiwid2h5IjoiY29tbWFuZCIsIm5vdGUiOiIvbGlzdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6ImFkZF90b19saXN0IiwiYXJncyI6ImYyZTg2MGY2ZjIzMzYwZmVjMTc4MTg4NzJiODUwYmY2YjZmMzY3ZDAzMmYzZmU3NGQ4NDBiOTc0MzkwMDEyODkiLCJ1bmRvIjpmYWxzZX0.g4gw5UWVsHkzToBbxYtpH7ZiFtmA9B3PS0uv-ekb0EIpgTa_jiJe0xZK49lj209YDmw8r76wHRC_q9yN_2_WCg"}','12d478dee297694c2fc261db5309d200','32e8ad41fdc1770a17ad171474027fcc29e100598cfd5e23f25903b747b9c579','480895a54799d6f56b381b386cd50bc59a7b6af362a5c118112c67bf01f5049b','904e000988dd40b56e58ca55dc5f691d4d05e975adbec25890af901f03b5a2c9','b10eec3bb183fb7124f65e18c835f42fd9542233266e675214e8ff74cdc6dcf5e6dbb1f853ab1777f86f052d5777cffa24d6bf8632177c501f538b4d56330506',0,27);
INSERT INTO "audit" VALUES(28,'2027-01-04 22:04:09.093632',1,'done','add_to_list','{"target": "shopping", "where": "direct", "why": "command", "note": "/list", "app": "lists", "action": 11, "by": "policy", "outcome": "Added to shopping: flour, yeast · shared with your household (Alice, Bob)"}','782887c60fcc7cffe07e6a3889f004f0','e03b4feb82a69dec62894b2cd84e9ee5eace4d7300be8df53cd95b95676a5ee4','904e000988dd40b56e58ca55dc5f691d4d05e975adbec25890af901f03b5a2c9','0d88df4de19778dc5670ff9408a45503d3e977632df4649e0da1cc6291e296b4','474a32b4c87734299139d7ec21f5e303385b34ffecfe42815fae5c1382c12cf2002a8f8887fa7b9ddf1f5ef5918f30b473dd76c5c8f4e6cf7f516ce06374b608',0,28);
INSERT INTO "audit" VALUES(29,'2027-01-04 22:04:09.333178',1,'done','change_settings','{"where": "direct", "why": "command", "app": "settings", "action": 12}','3ef0e91f401b8b3cb93fd4d55310c57a','22e676bb1c5a5daa8a33789de310a58734796e93427ae0d81af95aea792fec6e','0d88df4de19778dc5670ff9408a45503d3e977632df4649e0da1cc6291e296b4','0e64f9b22115b0394eca127c2ffc8696f36346eaa78a5b599db27525acf28522','123c972b56b041a36d411035094a911c887bad6d1539e5c6559e9693da012a70b51af8faad97ed3354f3dd213ce732750b0349bb172787425256a1ee6c08d80c',0,29);
INSERT INTO "audit" VALUES(30,'2027-01-04 22:04:09.358219',1,'blocked','send_to_cloud','{"target": "app:mail"}','091f142922373ee0625bdbea21766f4c','d13c4d7f62def3b21af17e7409bdde222d2ec42bb67fef6898aea8432b407a30','0e64f9b22115b0394eca127c2ffc8696f36346eaa78a5b599db27525acf28522','0190acbb5f4cd4ff84f5100584134430c48e6014c1880f61510e7e7b0a4642f7','532d50082216e4defac9e4a2f0feca63195f0c022b9bfc1cc9201ab2b9710c9f3a2cc2de9ccd78629d15e14fbec4712eca1f81c5c163bb4cacbc9b9f4e0f6000',0,30);
INSERT INTO "audit" VALUES(31,'2027-01-04 22:04:09.446542',1,'blocked','','{"target": "questions from Bob"}','dcac74b33c4005d583a5fcef15da1844','38319c81a84517ce10fd02e139d24810b4a3e7357d2edd95a8bbad3af49f1ba5','0190acbb5f4cd4ff84f5100584134430c48e6014c1880f61510e7e7b0a4642f7','c8ff6bb5e481fb2bb5ee5453fcd0ffaa24275d1b29a2fa0836adefe0b43f9bfb','74fee5a45f1dd12478adefdbdcfebd53e5404d7ad04e3acab90e73820a1c21119c9b0076e1eac37c79f95f41b964b8399efe94d563276c41a2971b6efb33c002',0,31);
INSERT INTO "audit" VALUES(32,'2027-01-04 22:04:09.454099',1,'blocked','','{"target": "messages and reminders from Bob"}','6d33a6f093c8b6540813f1f7df1d27be','677bef4b73d310a1964a0a87c2d2ea443c587cf13676fd4a09314fd3fed0ff9c','c8ff6bb5e481fb2bb5ee5453fcd0ffaa24275d1b29a2fa0836adefe0b43f9bfb','27f815f582ed0ac4b21f186ab0b27f0256683daa72cece3eb9e4182de75f7fb0','71707179b49a604ac0abee72ec81f66104f0c86706e53184868bef010d02de31ef4b353cecf74039439e4f9efa76a19d8e0ee108345335a512dd014c441be204',0,32);
INSERT INTO "audit" VALUES(33,'2027-01-04 22:04:09.482435',1,'granted','share','{"target": "mcp.home → Bob"}','342ede28946d00f82c60a05a0e2c150a','03aa206a531c3713135aa7cd2710d5d1b46b04268e87d1a5ed2e6106dc39f137','27f815f582ed0ac4b21f186ab0b27f0256683daa72cece3eb9e4182de75f7fb0','455ebdc453a4adfde84519d731fc932f978b7553ed6e5059a7200f670eb25d03','f9bcd798fa2897430f2621ac5c249b2293475f15197e43ab13844e6917dea0cf90f82acc487355bbf11f469f7ba6f26f792980ecf9b548234cea3fdc6489560e',0,33);
INSERT INTO "audit" VALUES(34,'2027-01-04 22:04:09.482987',2,'granted','share','{"target": "mcp.home"}','32edad6cb072dd726008b72930bea445','63f9c14f5c0ecc262ba93d7e2a70eed6706b92238291b8c93f7241a206f9d5af','455ebdc453a4adfde84519d731fc932f978b7553ed6e5059a7200f670eb25d03','6b7c1a9afec9a7f00b9231a89cb40b31f71366d2d4a8c6b4df81c65d97d658e3','4635b1bc952eb530fac05c0d374ab6e7a8556da3d3e76acbe0c1f49bdc98697ec9b9d1f435c2abb725b5651c6dc32c84bc71de679e9673cd4736ed1e89547a0f',0,34);
INSERT INTO "audit" VALUES(35,'2027-01-04 22:04:09.512741',1,'invited','','{}','beb4df2417cc3f78fcb2653a93be077e','661f9631a76cb0e0b2388ae24e14ae2f0c9311203c9e011648a16b4dc4a3e7b0','6b7c1a9afec9a7f00b9231a89cb40b31f71366d2d4a8c6b4df81c65d97d658e3','ca08a2d03de70839743fb89a048bad06027d1792fbd1bc8ad89791e01a3017fd','1eee7ad181cbe7b3c15469ecf4588d65098c04b316f89df8dda5c791dd94a028f9a71270d85c7481c09309fd96437b841ee3b7a1eca28313679b25326c1a950b',0,35);
INSERT INTO "audit" VALUES(36,'2027-01-04 22:04:09.620704',1,'done','connect_account','{"target": "safe", "where": "direct", "why": "command", "note": "/connect safe", "app": "accounts", "action": 18, "by": "policy"}','4391df3ca0acd2262fa13e0418c78ada','c505e13f72d927a4ef5a18f954f21de27f137308cddfe41ad44f86849273a604','ca08a2d03de70839743fb89a048bad06027d1792fbd1bc8ad89791e01a3017fd','ebc4568024a10a2a999a312c6ff9b1845f9f5432c6fbecdc4ebffe20580f7a31','29be59ce36cc4748bd054c10ae3ceaa038f8d60e162557f32516ff016333abddb8c51ab74333ec27cdd242d52d2f7a8209e499992b425e293c7a144974670108',0,36);
INSERT INTO "audit" VALUES(37,'2027-01-04 22:04:09.700405',1,'blocked','','{"target": "web"}','b2acf987953b08097e9c5f1f1cb7892a','964105bc4b77b7df8d91c898180a64a9109b602b487d653b9714dbb4032419ef','ebc4568024a10a2a999a312c6ff9b1845f9f5432c6fbecdc4ebffe20580f7a31','80cba1aec1e217687cec840efcea4b2bb280800bb994b458ebda1e90f6e8f42b','28aa06cdecbd9fea894df4a41223d1a537e7c2f554ce13b8b6c010aed82acf07319b3de8b214e045ab60d7cface7e26963778106f3e5c8b2148ee2932b8d1e0f',0,37);
INSERT INTO "audit" VALUES(38,'2027-01-04 22:04:10.503381',1,'asked','forget',NULL,'','6866c44f0b0b54bec5e8defa2fd5e976a7840eab6298dda8bf552fa5e8949a60','80cba1aec1e217687cec840efcea4b2bb280800bb994b458ebda1e90f6e8f42b','4dff0bca890495e704428ffa91afafca1a315fdfec5f0c2b0df4577894035acf','3ae7db9bde7daa6be3a1d3872f2ded77c0f427269596941223ca409f840160e62869c578639649fcf7e3e9e787bb6f246bbc1b7cf0f8d03e9463b2640d028d0b',0,38);
INSERT INTO "audit" VALUES(39,'2027-01-04 22:04:10.551173',1,'approved','forget',NULL,'','7d21754986cfe438f243714151254ec764f14a7587c618672441eef61605de03','4dff0bca890495e704428ffa91afafca1a315fdfec5f0c2b0df4577894035acf','c960aac1d5e37e01a30fde3ea868e8c3a0f25b6789129817241d194957d5f2bd','6ca47f2d15b8c34860e93132eeba061347b8d2613c11a73af81d3bf61b66838e3692b97f552dd78b386ab88d58289239133a8e48267b1326924ce8d12e95360a',0,39);
INSERT INTO "audit" VALUES(40,'2027-01-04 22:04:10.642031',1,'started','forget',NULL,'','e1d56271e63aee7274442e38d51afc8b234614eb9dc4368c85dca97a942384b9','c960aac1d5e37e01a30fde3ea868e8c3a0f25b6789129817241d194957d5f2bd','07071495dd1eb4ab3833f0c20c593e062a505daeee88180742827e48f6498701','73922e07bc04fa6bd478bfb433637c573e96c555391fb33af0e988d1fe7387d1a533cb8e9224aa656a6b63daf3c160bed537699dcfaf9a933956721278bdd80d',0,40);
INSERT INTO "audit" VALUES(41,'2027-01-04 22:04:10.844658',1,'erased','','{"entries": [38, 39, 40]}','316a16a9fe2f815ad958ef4e5db00b63','bab0e64f603e0667307c685b9e1abc165b332b935494b3a29fe2997ce866e6a4','07071495dd1eb4ab3833f0c20c593e062a505daeee88180742827e48f6498701','df540488a8afb5d5c9689bd2aa7fdfb6eb8e580f0b59b6dbcbb38c3824179254','5253304c5205954bbc0868e16a8c1eb46e2d19ce49019b22dda704d3a4fa3fc618397e81dc6115c8452e0a02b3d6a214195405ae1099c31292906903c24b0403',0,41);
INSERT INTO "audit" VALUES(42,'2027-01-04 22:04:10.873796',1,'done','forget','{"where": "direct", "why": "command", "app": "data", "action": 20, "by": "button", "outcome": "Forgotten."}','74b5b2b2031d923de820dc025b656c26','3ae24372daa5a635b1aadfe91c4ba579fa7f2fe5a951cb8d42d475fcc22771dd','df540488a8afb5d5c9689bd2aa7fdfb6eb8e580f0b59b6dbcbb38c3824179254','ac0a03a8e83f87e6caf87b961faa8c7af31a17eebc96bdf39201ccaa80cc726e','a3526192ea9538c255dd46d15458e25df998efbfbcbe48bfb92fa09f59c053cfeda71e74599221f2082d65431961af0fde3d342105976de2633faa5bb9cda80e',0,42);
INSERT INTO "audit" VALUES(43,'2027-01-04 22:04:10.960496',1,'started','set_reminder','{"target": "water the fern", "where": "direct", "why": "command", "note": "/remind in 2 days water the fern", "app": "reminders", "action": 21, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNTAsImV4cCI6MTc5OTEwMjA1MCwianRpIjoiMjEiLCJzdWIiOiIxIiwid2h5IjoiY29tbWFuZCIsIm5vdGUiOiIvcmVtaW5kIGluIDIgZGF5cyB3YXRlciB0aGUgZmVybiIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6InNldF9yZW1pbmRlciIsImFyZ3MiOiJhYzNjOThmZjVhZjVhMTE1MzRjZGU0MTNkYmNlYzcxNGU1ZjRjMmQ0NWFiNmQ0NjZiNmM1YWY3MzNhOWIyYmQ2IiwidW5kbyI6ZmFsc2V9.x7MSquMzxU8u45fXTm44jrTiYRjiD9aBiDSMeYdfgeeetAZryoOiv1WsqlOcbDHlmkZZ-hdEi5B4qeNIXzXkAQ"}','0a10320422e49a5d154fb788077f8b28','2ef8b3ffff2c383008a58fa9a5e9294de78a1a9605cae8eb541218c3b69ab63d','ac0a03a8e83f87e6caf87b961faa8c7af31a17eebc96bdf39201ccaa80cc726e','07ce58b31ff23a7061a032529ac364c0e3e801c5655d0e12a72bdcae97d88e65','83aef54a916b30bb7c4912c42b405828d0256cb9a16161361795277633b94d55573004d28ee97243539360e32e9f6dcbf0db6c49bb8555f71d2f7e264fee5d03',0,43);
INSERT INTO "audit" VALUES(44,'2027-01-04 22:04:10.999720',1,'done','set_reminder','{"target": "water the fern", "where": "direct", "why": "command", "note": "/remind in 2 days water the fern", "app": "reminders", "action": 21, "by": "policy", "outcome": "Reminder set for Thu at 06:04:10: water the fern"}','3ad98a2bbadf1ca7066d979448777d17','81c014fc492226dedf86c696f79c7ae08eefd67a4d8511f02bc3cb1c467e7e96','07ce58b31ff23a7061a032529ac364c0e3e801c5655d0e12a72bdcae97d88e65','d9223ba31b2837733ca2a5620bb82831e6891ce8d9c86f14fb74eb09e8bef893','e81cc484a553b997cd1ee82829e8eaea2372caeeb330619f766d5d6b5f7765cb098651595f22a99371849d58fa3bb6746f4941e1ac262b72c23f515f9bf93702',0,44);
INSERT INTO "audit" VALUES(45,'2027-01-04 22:04:11.093601',1,'asked','write_file','{"target": "waiting.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 16, "action": 22}','54b1518dd21adada799af14ed0a93d52','0982d7b072f899df2f944383c0e0bef6675843f479e6af22ba3b645b9c65e860','d9223ba31b2837733ca2a5620bb82831e6891ce8d9c86f14fb74eb09e8bef893','b3ea251171a215f4dd93e1d972f7065adfe3eefb1c20b1b9fda664ccf8b3b877','78d49fba1c01798f7c3785c6c9650f41f6ad595249066772d3a7d9a034e0fb30bb1b2d21d924d4f05045865ff29d5119e4a06dc15883c6b43e9e1f83a3d7770f',0,45);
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
INSERT INTO "chat" VALUES(3,'telegram','-1005000',1,'Team',0,0,0,0,NULL,9,'2027-01-05 02:04:03.432781');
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
INSERT INTO "chore" VALUES(1,1,'facts','2027-01-04 22:07:10.988120','Asia/Shanghai',11,0);
INSERT INTO "chore" VALUES(2,1,'night','2027-01-05 20:00:00.000000','Asia/Shanghai',3,0);
INSERT INTO "chore" VALUES(3,1,'week','2027-01-10 20:00:00.000000','Asia/Shanghai',0,0);
INSERT INTO "chore" VALUES(4,1,'digest','2027-01-05 02:00:00.000000','Asia/Shanghai',0,0);
INSERT INTO "chore" VALUES(5,2,'facts','2027-01-04 22:07:10.988120','Asia/Shanghai',6,0);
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
INSERT INTO "connection" VALUES(1,1,'safe','attic',X'CAAC589F7201599DDADE972B1EE30B5179D6EDF425D164C9F1F9033006C1ADF73EAFB836218A184F884008B16090E89FE9C09E77B10E258333AF3BD94DE1FEB63469E0875AAE1DE1F26F5014B6D54D32A978892A104005','2027-01-04 22:04:09.612043');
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
INSERT INTO "document" VALUES(1,'person:1/documents',0,0,'[]','7416ba07b1f97ff813e98daab3b3b01c58b5e9fd56c6c35aacef6f768c095f3d','person:1','31 1798625596240083537 1798625596244374755','5eb58abb09d7de8c76b0c6c0d62628fff0a1484c63ed57edb83aee86ff3f0af6','text',1,0,0);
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
INSERT INTO "episode" VALUES(3,'person:1',0,0,'["step:3"]','step:3','2027-01-04 02:00:03.182463','chat','Alice','1:','2027-01-04 02:00:03.182463',0,0,482922902342074369,'[]','I live in Porto','I live in Porto',X'9C29542719BAFFFFE9275E2A388DFFFF');
INSERT INTO "episode" VALUES(4,'person:1',0,0,'["step:4"]','step:4','2027-01-04 02:00:03.204626','agent','main','1:','2027-01-04 02:00:03.204626',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(5,'person:1',0,0,'["fact:1"]','fact:1','2027-01-04 02:00:03.182463','fact','','','2027-01-04 02:04:03.296211',0,1,482922902342074624,'[]','me · lives in: Porto (“I live in Porto”)','me · lives in: Porto (“I live in Porto”)',X'9C29542719BAFFFFE9275E2A388DFFFF');
INSERT INTO "episode" VALUES(6,'person:2',0,0,'["step:5"]','step:5','2027-01-04 02:04:03.337598','chat','Bob','2:','2027-01-04 02:04:03.337598',0,0,482922966766583808,'[]','我的储物柜是 4417 号','我的储物柜是 4417 号',X'8973205691E8FFFF6E5F004BE60100007FA8C578CB0A0000506763E75011000079CB1FD9E4E9FFFFB945C71B5C660000740C396C31A9FFFF');
INSERT INTO "episode" VALUES(7,'person:2',0,0,'["step:6"]','step:6','2027-01-04 02:04:03.402551','agent','main','2:','2027-01-04 02:04:03.402551',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(8,'group:3',0,0,'["person:1","step:7"]','step:7','2027-01-04 02:04:03.459966','chat','Alice','3:','2027-01-04 02:04:03.459966',0,0,482922966766583808,'[]','the printer needs toner','the printer needs toner',X'763316AE04E1FFFF228A14A54C570000B298F0B6A5700000');
INSERT INTO "episode" VALUES(9,'group:3',0,0,'["person:1","step:8"]','step:8','2027-01-04 02:04:03.492923','agent','main','3:','2027-01-04 02:04:03.492923',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(10,'person:1',0,0,'["step:9"]','step:9','2027-01-04 02:04:03.513137','chat','Alice','1:','2027-01-04 02:04:03.513137',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(11,'person:1',0,0,'["step:9"]','3570d4734404c0f0db6098ee','2027-01-04 02:04:03.591372','remember','Alice','','2027-01-04 02:04:03.591372',0,1,482922966766583808,'["unasked"]','The dog is called Rex','The dog is called Rex',X'85423DCC3CECFFFF5AAC488189620000D2601527C5560000A4A0E08503210000');
INSERT INTO "episode" VALUES(12,'person:1',0,0,'["step:11"]','step:11','2027-01-04 02:04:03.634263','agent','main','1:','2027-01-04 02:04:03.634263',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(14,'person:2',0,0,'["episode:6"]','insight:6-6','2027-01-04 02:04:03.337598','insight','','','2027-01-04 22:04:03.824580',0,0,482922966766584064,'[]','Intent: Plan a trip Files changed: – Decisions: L…','Intent: Plan a trip
Files changed: –
Decisions: Lisbon
Lessons: –
Patterns: –
Open items: train',X'DCC7C0B95028000081EEA94D33C3FFFF5C61034A8D0700009F3542D361A5FFFF6C66A63CBC85FFFF19CC28EF3D260000FCE3ACD575D8FFFF8A17868DA63300005FA48A5D6C7C00008BA0ADCC769AFFFF702E540ABD2800003373AD244FFDFFFF');
INSERT INTO "episode" VALUES(15,'person:2',0,0,'["step:12"]','step:12','2027-01-04 22:04:04.891716','chat','Bob','2:','2027-01-04 22:04:04.891716',0,0,482942294387851264,'[]','0 the cat sat the cat sat the cat sat the cat sat…','0 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat',X'095F7EB214FAFFFF1E84A285E9190000ADEAB79DBFCFFFFF');
INSERT INTO "episode" VALUES(16,'person:2',0,0,'["step:13"]','step:13','2027-01-04 22:04:05.009490','agent','main','2:','2027-01-04 22:04:05.009490',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(17,'person:2',0,0,'["step:14"]','step:14','2027-01-04 22:04:06.048279','chat','Bob','2:','2027-01-04 22:04:06.048279',0,0,482942294387851265,'[]','1 the cat sat the cat sat the cat sat the cat sat…','1 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat',X'08F0AA39BCEBFFFF1E84A285E9190000ADEAB79DBFCFFFFF');
INSERT INTO "episode" VALUES(18,'person:2',0,0,'["step:15"]','step:15','2027-01-04 22:04:06.127992','agent','main','2:','2027-01-04 22:04:06.127992',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(19,'person:2',0,0,'["step:16"]','step:16','2027-01-04 22:04:07.198832','chat','Bob','2:','2027-01-04 22:04:07.198832',0,0,482942294387851266,'[]','2 the cat sat the cat sat the cat sat the cat sat…','2 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat',X'A9E76E2AE40400001E84A285E9190000ADEAB79DBFCFFFFF');
INSERT INTO "episode" VALUES(20,'person:2',0,0,'["step:17"]','step:17','2027-01-04 22:04:07.311747','agent','main','2:','2027-01-04 22:04:07.311747',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(21,'person:1',0,0,'["step:18"]','step:18','2027-01-04 22:04:07.378199','chat','Alice','1:','2027-01-04 22:04:07.378199',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(22,'person:1',0,0,'["action:4"]','action:4','2027-01-04 22:04:07.659413','files','main','','2027-01-04 22:04:07.659413',0,0,482942295193157632,'["write_file"]','Create a file: notes/a.txt. Saved notes/a.txt.','Create a file: notes/a.txt. Saved notes/a.txt.',X'ACBE7C62E32B00009F3542D361A5FFFFE90EE2E026750000BEF4763427310000235154F514480000DE35B2D462D2FFFF');
INSERT INTO "episode" VALUES(23,'person:1',0,0,'["step:20"]','step:20','2027-01-04 22:04:07.737162','agent','main','1:','2027-01-04 22:04:07.737162',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(24,'person:1',0,0,'["step:21"]','step:21','2027-01-04 22:04:07.802482','chat','Alice','1:','2027-01-04 22:04:07.802482',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(25,'person:1',1,0,'["step:23"]','step:23','2027-01-04 22:04:08.149827','agent','main','1:','2027-01-04 22:04:08.149827',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(26,'person:1',0,0,'["step:24"]','step:24','2027-01-04 22:04:08.202081','chat','Alice','1:','2027-01-04 22:04:08.202081',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(27,'person:1/documents',0,0,'["origin:1"]','1:1:0','2027-01-04 22:04:08.318254','person:1','','1','2027-01-04 22:04:08.318254',0,0,482942295461593088,'["/a"]','The boiler was serviced in May.','The boiler was serviced in May.',X'0CFAE8F11DAEFFFFDBED03490A090000AB0BA0C823E8FFFF');
INSERT INTO "episode" VALUES(28,'person:1',1,0,'["step:26"]','step:26','2027-01-04 22:04:08.353590','agent','main','1:','2027-01-04 22:04:08.353590',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(29,'person:1',0,0,'["step:27"]','step:27','2027-01-04 22:04:08.382653','chat','Alice','1:','2027-01-04 22:04:08.382653',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(30,'person:1',1,0,'["action:7"]','action:7','2027-01-04 22:04:08.532929','skills','main','','2027-01-04 22:04:08.532929',0,0,482942295461593088,'["add_skill"]','Set up a skill: weekly-report (reports/SKILL.md).…','Set up a skill: weekly-report (reports/SKILL.md). The skill weekly-report is set up.',X'11476D521E8DFFFFC877393DA3DBFFFFD69B70BB44E9FFFF88A35B401925000095E13AD5DED6FFFF522B5583C0DDFFFF');
INSERT INTO "episode" VALUES(31,'person:1',1,0,'["step:29"]','step:29','2027-01-04 22:04:08.570588','agent','main','1:','2027-01-04 22:04:08.570588',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(32,'person:1',0,0,'["action:9"]','action:9','2027-01-04 22:04:08.693230','agents','','','2027-01-04 22:04:08.693230',0,0,482942295461593344,'["set_agent"]','Set up an agent: scout. The agent scout is ready.…','Set up an agent: scout. The agent scout is ready. /agent use scout switches to it.',X'11476D521E8DFFFFBD03F66A4B050000B31E2C1A381400006C354BF47892FFFF0F3318A8C3D3FFFF0E87B0AE984C0000');
INSERT INTO "episode" VALUES(33,'person:1',0,0,'["action:10"]','action:10','2027-01-04 22:04:08.904568','team','','','2027-01-04 22:04:08.904568',0,0,482942295461593600,'["run_workflow"]','Run a workflow: flow. Task 1 has begun. /tasks sh…','Run a workflow: flow. Task 1 has begun. /tasks shows it.',X'C6D34B3E82A4FFFF629D7B2DFD580000134B3A45816F000043179CB8F3FCFFFF08F0AA39BCEBFFFF2216FB38F5CBFFFFF542BA338284FFFF');
INSERT INTO "episode" VALUES(34,'person:1',1,0,'["stage:1"]','task:1','2027-01-04 22:04:09.001981','team','flow','','2027-01-04 22:04:09.001981',0,0,482942295730028544,'[]','flow drafted','flow
drafted',X'134B3A45816F00002D5EAAFAC2120000');
INSERT INTO "episode" VALUES(35,'person:1',0,0,'["step:34"]','step:34','2027-01-04 22:04:11.021137','chat','Alice','1:','2027-01-04 22:04:11.021137',0,0,NULL,'[]','see to it','see to it',X'');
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
INSERT INTO "event" VALUES(1,'telegram','42:5000','telegram:1001',NULL,1,'2027-01-04 02:00:02.963523');
INSERT INTO "event" VALUES(2,'telegram','42:5001','telegram:1001',NULL,1,'2027-01-04 02:00:03.143473');
INSERT INTO "event" VALUES(3,'telegram','42:5002','telegram:1001',NULL,1,'2027-01-04 02:00:03.173255');
INSERT INTO "event" VALUES(4,'telegram','42:5003','telegram:1002',NULL,1,'2027-01-04 02:04:03.311663');
INSERT INTO "event" VALUES(5,'telegram','42:5004','telegram:1001',NULL,1,'2027-01-04 02:04:03.414010');
INSERT INTO "event" VALUES(6,'telegram','42:5005','telegram:1001',NULL,1,'2027-01-04 02:04:03.504080');
INSERT INTO "event" VALUES(7,'telegram','42:5006','telegram:1002',NULL,1,'2027-01-04 22:04:03.869034');
INSERT INTO "event" VALUES(8,'telegram','42:5007','telegram:1002',NULL,1,'2027-01-04 22:04:05.023412');
INSERT INTO "event" VALUES(9,'telegram','42:5008','telegram:1002',NULL,1,'2027-01-04 22:04:06.171138');
INSERT INTO "event" VALUES(10,'telegram','42:5009','telegram:1001',NULL,1,'2027-01-04 22:04:07.356973');
INSERT INTO "event" VALUES(11,'telegram','42:5010','telegram:1001',NULL,1,'2027-01-04 22:04:07.556828');
INSERT INTO "event" VALUES(12,'telegram','42:5011','telegram:1001',NULL,1,'2027-01-04 22:04:07.779964');
INSERT INTO "event" VALUES(13,'telegram','42:5012','telegram:1001',NULL,1,'2027-01-04 22:04:08.169850');
INSERT INTO "event" VALUES(14,'telegram','42:5013','telegram:1001',NULL,1,'2027-01-04 22:04:08.369573');
INSERT INTO "event" VALUES(15,'telegram','42:5014','telegram:1001',NULL,1,'2027-01-04 22:04:08.470869');
INSERT INTO "event" VALUES(16,'telegram','42:5015','telegram:1001',NULL,1,'2027-01-04 22:04:08.585310');
INSERT INTO "event" VALUES(17,'telegram','42:5016','telegram:1001',NULL,1,'2027-01-04 22:04:08.608843');
INSERT INTO "event" VALUES(18,'telegram','42:5017','telegram:1001',NULL,1,'2027-01-04 22:04:08.646837');
INSERT INTO "event" VALUES(19,'telegram','42:5018','telegram:1001',NULL,1,'2027-01-04 22:04:08.710363');
INSERT INTO "event" VALUES(20,'telegram','42:5019','telegram:1001',NULL,1,'2027-01-04 22:04:08.780289');
INSERT INTO "event" VALUES(21,'telegram','42:5020','telegram:1001',NULL,1,'2027-01-04 22:04:09.029498');
INSERT INTO "event" VALUES(22,'telegram','42:5021','telegram:1001',NULL,1,'2027-01-04 22:04:09.106274');
INSERT INTO "event" VALUES(23,'telegram','42:5022','telegram:1001',NULL,1,'2027-01-04 22:04:09.345939');
INSERT INTO "event" VALUES(24,'telegram','42:5023','telegram:1001',NULL,1,'2027-01-04 22:04:09.427151');
INSERT INTO "event" VALUES(25,'telegram','42:5024','telegram:1001',NULL,1,'2027-01-04 22:04:09.466911');
INSERT INTO "event" VALUES(26,'telegram','42:5025','telegram:1001',NULL,1,'2027-01-04 22:04:09.502720');
INSERT INTO "event" VALUES(27,'telegram','42:5026','telegram:1001',NULL,1,'2027-01-04 22:04:09.524903');
INSERT INTO "event" VALUES(28,'telegram','42:5027','telegram:1001',NULL,1,'2027-01-04 22:04:09.552699');
INSERT INTO "event" VALUES(29,'telegram','42:5028','telegram:1001',NULL,1,'2027-01-04 22:04:09.571749');
INSERT INTO "event" VALUES(30,'telegram','42:5029','telegram:1001',NULL,1,'2027-01-04 22:04:09.631483');
INSERT INTO "event" VALUES(31,'telegram','42:5030','telegram:1001',NULL,1,'2027-01-04 22:04:09.667838');
INSERT INTO "event" VALUES(32,'telegram','42:5031','telegram:1001',NULL,1,'2027-01-04 22:04:09.690859');
INSERT INTO "event" VALUES(33,'telegram','42:5032','telegram:1001',NULL,1,'2027-01-04 22:04:10.258768');
INSERT INTO "event" VALUES(34,'telegram','42:5033','telegram:1001',NULL,1,'2027-01-04 22:04:10.526697');
INSERT INTO "event" VALUES(35,'telegram','42:5034','telegram:1001',NULL,1,'2027-01-04 22:04:10.909346');
INSERT INTO "event" VALUES(36,'telegram','42:5035','telegram:1001',NULL,1,'2027-01-04 22:04:11.010948');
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
INSERT INTO "fact" VALUES(1,'person:1',0,0,'["episode:3"]','me','lives in','Porto','I live in Porto','me','live','porto','live','one',0,0.85,'current',0,0,'{}','2027-01-04 02:00:03.182463',NULL,'2027-01-04 02:04:03.286001');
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
INSERT INTO "grants" VALUES(1,1,'write_file','notes/','direct','2027-01-04 22:04:07.578105',9,0);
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
INSERT INTO "invitation" VALUES(1,'de5adc3963b24c6e3dbdd1c551fbf137f57e687b3da9db13d44bdd36628d37b5',0,'2027-01-04 22:04:09.510188');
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
INSERT INTO "lesson" VALUES(1,'person:1',0,0,'["step:9"]',1,'Alice','Be brief','x','correction','normal','active',0,'2027-01-04 02:04:03.609943');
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
INSERT INTO "letter" VALUES(1,1,1,'',0,NULL,'051da2ed4a3014331dd5d4c2',NULL,NULL,NULL,'101',0,'',1,'sent','2027-01-04 02:00:03.124064',1,0);
INSERT INTO "letter" VALUES(2,1,1,'',0,NULL,'d698bbdddfaee756f4e1f4e0',NULL,NULL,NULL,'103',0,'',1,'sent','2027-01-04 02:00:03.162118',1,0);
INSERT INTO "letter" VALUES(3,1,1,'',0,NULL,'6fc7a91da9729d22c5bfc4c1',NULL,NULL,NULL,'105',0,'',1,'sent','2027-01-04 02:00:03.205289',1,0);
INSERT INTO "letter" VALUES(4,2,2,'',0,NULL,'7f8e3a5e052c60ba4d980560',NULL,NULL,NULL,'107',0,'',1,'sent','2027-01-04 02:04:03.403251',1,0);
INSERT INTO "letter" VALUES(5,1,3,'',1,NULL,'8a1ceb48de6707440f6242ae',NULL,NULL,NULL,'109',0,'',1,'sent','2027-01-04 02:04:03.493696',1,0);
INSERT INTO "letter" VALUES(6,1,1,'',0,NULL,'ccfcc4dd216479c78e5bb973',NULL,NULL,NULL,'111',0,'',1,'sent','2027-01-04 02:04:03.640749',1,0);
INSERT INTO "letter" VALUES(7,2,2,'',0,NULL,'21ea9f48674e82a5eff1de2d',NULL,NULL,NULL,'113',0,'',1,'sent','2027-01-04 22:04:05.011476',1,0);
INSERT INTO "letter" VALUES(8,2,2,'',0,NULL,'b0a58c3ceb48f2e0a3f14536',NULL,NULL,NULL,'115',0,'',1,'sent','2027-01-04 22:04:06.129973',1,0);
INSERT INTO "letter" VALUES(9,2,2,'',0,NULL,'7c6513f279d6dffd93eac353',NULL,NULL,NULL,'117',0,'',1,'sent','2027-01-04 22:04:07.313725',1,0);
INSERT INTO "letter" VALUES(10,1,1,'',0,NULL,'2e212aa07cf92cfa3ae7ad0f','approval:1',X'A8D9AFC4D6790FD527243B9C0BF03F1EC871D44A41922A72464844E333A7E5CFC3CBCDFBBE2F5A8BD94A4E0D91D39463C468C1736EC3DA9201DFA29E1D106A4F22A71A2983D8DD5977286FDCC7D7A4873A2ECD88FEC93D1D1BC488DD9B6504C991255557235BA43853A2A7FE255A3254EB82DD2CFF7DF0A869F1F6AEB8D26A1A30F83370DAF2980C0731924BDF81ADA1C4822786E63E9F4796BDD042AAAB701A04248F2EF93A4B8872ED1AC1F9CCEBAC953F0A861751CFECB249B2E4BA2785C656481E2FED06E257818E1D542F3D1C86E8A51C8508E2D057D1FEA4F818CA290FD941359B0DC6CF62942B47FD8D0F762862F413C6D3338E98C48FEFD9B80277DAEB62EE3A3FE3A28B9C8FC5954941D9B2F8109802898D61CE5514BD8B099A73F589417D3531801EE7B5AE4E098521DA2F04AB01E1A53DA6E126CF68BC16E302AF09D35C5AC04A93F7B1086C99A6BB9B30D8119828B326F7FB6A042C52C975EA84CF51F2A5A462237D26DE86732A7EBA3C9A4CF53A143551EEFB60E1E07C2CF44748B94B69BAC6E4DD9470D84539C61920C52715D1F245431DCAFF8639B0ECE4F2BB4AB7BE253DA411FDF5E1B0D4F3ACD2BFD77EE2F967C1213FE63541F26E1677A5F5740ADC12D88A653113C2F36DF7A422E953CCE34C9F99BE7B117838CA63CAE7908773EC883881AA6F1757D4987AFD7F95AA4FEDE980ABC80264F4F430A05CA82F6F94BF96D764',NULL,'119',0,'',1,'sent','2027-01-04 22:04:07.515132',1,0);
INSERT INTO "letter" VALUES(11,1,1,'',0,NULL,'ea2591db8db35e3e290dc15e',NULL,NULL,10,'119',1,'',1,'sent','2027-01-04 22:04:07.588618',1,0);
INSERT INTO "letter" VALUES(12,1,1,'',0,NULL,'2757fe7325db060f88bb143a',NULL,NULL,10,'119',1,'',1,'sent','2027-01-04 22:04:07.663715',1,0);
INSERT INTO "letter" VALUES(13,1,1,'',0,NULL,'6e99bf52fcea64ff1b25abfb',NULL,NULL,NULL,'121',0,'',1,'sent','2027-01-04 22:04:07.745722',1,0);
INSERT INTO "letter" VALUES(14,1,1,'',0,NULL,'a1fe81ffc1b0cf822a3357ea',NULL,NULL,NULL,'124',0,'',1,'sent','2027-01-04 22:04:08.153960',1,0);
INSERT INTO "letter" VALUES(15,1,1,'',0,NULL,'010ded2ee73cdea3f804aa07',NULL,NULL,NULL,'126',0,'',1,'sent','2027-01-04 22:04:08.355606',1,0);
INSERT INTO "letter" VALUES(16,1,1,'',0,NULL,'5864a3d72b2e15f2747cab53','approval:2',X'C71A4428C07AF63DD8C3230C16B2EAF7ED4970C7937E5F0DF935FD53F1CC2313C5AD5434A34E8A2E0BCB74FAFE3C2D299126697129E9DC94F7798B8C829D2222A4F5F3AED52B1DA26EFB0BAECE16899A28E10A3831494FC4F4BA5355713B557CCC0E6F7A2DB513ACD43E0BB95C554CBC8D28F7B48E61B141224760A2C7185BD2588630342F7B6EB1CB3323305AA6640192AF61B2C16053B39CC15325726F23373D999F0C402912A2E9C1060D1CC27547AD9B45CEB64D9F86C3FBE4A0EE3D64DC46BE159B80E1CBBB65512720CCB84E36E61AC9AD244D5A2E94FC9502DA3FEB645FD4CCFC8048170273E389F7186CCB9B05A0FD02520A71DA222C3E87FCFDAD16A1C84B8341E922A15E41286FA32A9DE1FF5C9E0B7179D0EC0122FE67610FE836FBC259EE814880D3248EE13AF71F7F502F6278782269541B0A22851C553275C713C5228AB453502705067EE6C7827A85B0B433FB4A32A62800F8D3D0463B973C25846D1D96332BE736BEB393F100B16D8825666EC34F409A81231A2773EAF20BE6519AEE95A6B5F45FABA7BF7926FC8B246D501170C10382C9AF6FA66961B1D2D3F00F41E4C4098710FD4845AE322F5B8235AAD51D6BB9E9903094DC4788E4339B5665DAB7A25FB592BBF6E649EA2D7C0DF702326E2F25E145C0A34EE05FF0BE5E1C899698917F43732E9E55D12A8AF7219712408F8D45C054036DDD5A8E575FDEB2DE981D35D7135A672B84610E37072D0D1D9014CBAE086614B3038CE295C165C74C73AD65ACCFB3C1D37F2A9672B7E395949DE5CFBCACFDE9D4DA813E9D0856D27D4D92857314AE160270F10774B5C5BBE0BC74D3DDC98D5ED5F2DDBFFBC73DFF3F84FE7D8F83D7F87C44A0FA142C3F92C6706EDC24AE2D803EECE11C7B196B208EE0C030D83B17FE86C75E845353115155F82406E102D23CE9945C45642A61A08EDDDAD9E057E9809E81E3C813EEFC88D9741325AD4CF087F0D864F813ED1574D0188DBB5B9F1236E4AD32C69A865D5876792958C87AA363BDCEC419A7D32CC18C3007B1A949390F2EFC43BDADE378261531CF4B39DFDF27520755E880BFCCD4E9A37FB610F1E0D6482026',NULL,'128',0,'',1,'sent','2027-01-04 22:04:08.454479',1,0);
INSERT INTO "letter" VALUES(17,1,1,'',0,NULL,'ad2c20ff4b6205b9610f5ada',NULL,NULL,16,'128',1,'',1,'sent','2027-01-04 22:04:08.483856',1,0);
INSERT INTO "letter" VALUES(18,1,1,'',0,NULL,'cd7bc6244e9fdb8970026d49',NULL,NULL,16,'128',1,'',1,'sent','2027-01-04 22:04:08.534803',1,0);
INSERT INTO "letter" VALUES(19,1,1,'',0,NULL,'27bc4aaec9f85030f1278d9b',NULL,NULL,NULL,'130',0,'',1,'sent','2027-01-04 22:04:08.574009',1,0);
INSERT INTO "letter" VALUES(20,1,1,'',0,NULL,'5f300e18055cb944fa6d193f',NULL,NULL,NULL,'132',0,'',1,'sent','2027-01-04 22:04:08.597767',1,0);
INSERT INTO "letter" VALUES(21,1,1,'',0,NULL,'d94b624ce3a4d05218ccb810','approval:3',X'B861F1207FDA82C76BF93A4C72FB33C36F8BF4F6CDB0F8E1639DEC43817C640C50B3F6B452377C09AEDA56F31DDB5FEA70EE170E9808CF86B15A2565C26A3B1743C9B2FFB0B4E01B149E198D70E62C41CD27D3C25E335AFD7466498B237EF5AC83BEDA37BA442843A9C5F5AD5B49D0FDFECA9BFE47A0E69320D3D62EF5475681094628BC02EFF3EE4FAD171995798B5DE37EE444EA47E7D3DE19781CBFDB7605B1B20C82BD73D30EEE43F3F317448638A2EAECCBB98A525F3EFED8E7476FD9458FBA4EF442F040C5CA56F4A531710536718CE901C85F276016FEC8AC2BAC666CF7E6BC8AEEEBF2290ACD65F178B7C805485F4CA595DE1AEEEA92B9BDB217FC3DECD27C082A7FBBCCE737DCDCB1F2AD321F8A039315415E82AA6CB6A66BF9CA5E3B1AEF511BF2A156D1416C9BB4210D07691952B6C241000FA9187F7287EF92BDCB8C6273A23021DDA16538784BC477B87552C99439FD555CDA07DE61F231D023F7DCEFDF8294899F05DFF9FE2B5A29A6EE19F79DF99F7821C5A0036FD9C227AE7CF6F6A73814D3866D360AEF1B79515D060E78A9C15DE240E10F9ACED5861AD99F5DD5A503CB190D81692D3011DDB101D1993AF4B4A0DCDD5F6AF0B49854D8ED25A621237221B21BDE0CA8EA934C98EB938A3A68C46403F1876344E0E8153D945EB2CCAF97574B87D2FDE9B5B18C2C618B6C3ACC9AA2F42ACB9283F8F355F618FA055B3F67DE50ABB59C64E882CCD07FA7BA7CE1B585FA91FBA67BD607E7C189267648',NULL,'134',0,'',1,'sent','2027-01-04 22:04:08.635453',1,0);
INSERT INTO "letter" VALUES(22,1,1,'',0,NULL,'574f53c067f00fcd272bf6b3',NULL,NULL,21,'134',1,'',1,'sent','2027-01-04 22:04:08.660643',1,0);
INSERT INTO "letter" VALUES(23,1,1,'',0,NULL,'11928bb3073bae8eb0d8aeac',NULL,NULL,21,'134',1,'',1,'sent','2027-01-04 22:04:08.695065',1,0);
INSERT INTO "letter" VALUES(24,1,1,'',0,NULL,'b93b021532aead8b7cc0a13f','approval:4',X'E3775AC06A02051C9874D7971BDDB6A3513D5000BEF21ACD0BB3FC27BDD5AF5120DC76F63F9171B814E6EC849190365D91CB71F22E676AEEAB7B7BA0F815C53C638B77CB40A3BCCC70982C783E81FB1C9A835CFE1A70F30A5FD4BCB7068E288615499506EB925B64107379FA8C15F0B9721369D9CE288F0A029E7901F57585BAAABC4E2B2A0D8E9FF10598575298889561D9205972F726C79F6929EAE34DF6EE4467B99F9979C0ED37B235D9150274A56C3CC05448B1C4A5379E23F0B87470991F6B5FB9BDB99A5964417EDF271C4345B83559AB0032FA8C436A78F2A8D91BDD13BB97F4A13AA7438D8022134752B3019FF8932FEEC1C7E6A1B45F017235C9918AFD51BC76AD57AC81E32C03291266539FFA0F0F2C398D63077DCFE755A4D63FE7E8574EAA133201BEEC098F13365BED22E52CA4FBEF55F2EDF1B10A0B95C2E4C569B780DDF645FA62C82D6387F9B629F2135D4ECD6915576A295A4F88569DA9A0B343A1E6E950D81B8C18A911D5743A3322D8207E096C1D5910515F7BA4DEFCA1DECBFBCEFFB1B661DE81C8C3A55B83ECA949D5617E69E203CF02A8DFF9B1368F6F96117668C9C1958679C9A462FC3443601A85082DCDE97EC98E51E50227F4E38C233D035AB993E410172BC115CE471523E7CED2C181A1AF8D',NULL,'137',0,'',1,'sent','2027-01-04 22:04:08.768963',1,0);
INSERT INTO "letter" VALUES(25,1,1,'',0,NULL,'82a2a0983ce52c6adfb23d5b',NULL,NULL,24,'137',1,'',1,'sent','2027-01-04 22:04:08.793173',1,0);
INSERT INTO "letter" VALUES(26,1,1,'',0,NULL,'4b5d4e0cc497aa117ac90cb7','task:1',X'D9AA4106EA7894F9E1C9F755F7423E63328C8ACEF56174425827EF01B055F947933A0B2A8F56F8DC8B1F7D91CDB133A8672903517424B3CC6BD586B1A31FFFCCD3A4FA63AF263E05A2DBCDDF5253004648E00E1724D3A0C652522B4E981A3D3FBDD8A08287D62F0D8181A53EC0514410FF1376775713FDE01B9F6ABAD5E6ADF8C7EE8B9E71803E1DB969CEE41FD96F091AA50494CFEA0116A30198E888DAF06EBEBDD38AAC326A1B383D681F5EC7E48FB999FEC7985953915313BC62B5852C64B128567410C717DE87441E786BD292627671C27A4EFF85AE34562B165178B07F8CD88348455DE61C8703622C69BB3BBC6FBA0ADED50D408D8C791CD5A97F9A63BBCCE331F74A764E2719C013852D07E8935EDC550D2660ADD07A3B8E7627',NULL,'139',0,'',1,'sent','2027-01-04 22:04:08.899654',1,0);
INSERT INTO "letter" VALUES(27,1,1,'',0,NULL,'b3ba4b257f08e68fc42cbe5c',NULL,NULL,24,'137',1,'',1,'sent','2027-01-04 22:04:08.906483',1,0);
INSERT INTO "letter" VALUES(28,1,1,'',0,NULL,'09cc979600c1457247ce6ee7','task:1:result',X'12BD95EC6C74006945239882BCE76FAB8F2DCEE72285702A9A573773EEA3CFFFFDD8C3F2B6F1B7ABD8EA4AB2C6C00F8C969B0B8D3F1C3CB6D6CF8D10796068F1E4F1D23F0EC7244AB6B5559AD58F4CD42161216E1C51B9BA32529BC60055166047579CB66A4F8837175F6E535B378B914F94E7C74C065DC57607F7ED2E2B0B596994A51C6DEAFC28C8E7047BF9CA88DCFE2DA746CE70BB724842D064529C4818CB85D01C2298B66294D6A34FA32C9B3CA92EDE37D6CA7D870C25EB1E7309EC00DBF636393FEFEF5550F1D138EAA65961692CBE788B5D4A8DAA70187661D652881A2B19CEF4998F45F297EFA812597EB9FAB866C4C3B36AAB74E3948AFA7E6A0DED85818A',NULL,'140',0,'',1,'sent','2027-01-04 22:04:09.000390',1,0);
INSERT INTO "letter" VALUES(29,1,1,'',0,NULL,'58c34a4b008795c161d4db1e',NULL,NULL,26,'139',1,'',1,'sent','2027-01-04 22:04:09.005712',1,0);
INSERT INTO "letter" VALUES(30,1,1,'',0,NULL,'ea93dda0add3d7618f0eaee4','list:household:0:1180412af43d7860',X'231DEF20374D71710F1DD9E317DFA3A8CE6C1790796BF0E6633F202E86AF3AD42BEA60C45731D0A9C50819B6AA3F46406E5CD210A8B000BB272D61CF048FD8AB71D039AC3955AF9A877F21EBDD305FB521658931C56E128EEC4D09D9CC31084285F156259BB30F590B46A55E963758CDEF2975DD4382088FFF4982D0B648D21B423F79150479D414A7591D587782B93FA7226F82B779A503335CB90DBE6C02F82D88506DC8E1C8F86FF9534FD7F1058851B23074CFCF211EE81FEF10C81414029C3D7AEB32CA4C8D0430E5DC1A4CE70D3BF2F29F52D13D352B554B123B451535ADC8627EFE6011EB717D3C1A571D832205AD7744B24B6BF2F97B3462413529711719F8876A3EEB59E177EB85F36B1A470B35D2DD7CF18822D3B8FE8E66E53EF829D352A28B127F1EA1CC7A27A6832B0614F6C482AE49BFE75FB50C98B3E3B5AB59A49C1EE77EC70CD9D533F574900496C78F63D6A68F612F5CD1DF99CFF8ECF6F739FAAA85273D',NULL,'142',0,'',1,'sent','2027-01-04 22:04:09.082006',1,0);
INSERT INTO "letter" VALUES(31,1,1,'',0,NULL,'9140e8e64475bb4e9a790b3e',NULL,NULL,NULL,'143',0,'',1,'sent','2027-01-04 22:04:09.094215',1,0);
INSERT INTO "letter" VALUES(32,1,1,'',0,NULL,'3efe6031b6dd8f6719305321',NULL,NULL,NULL,'145',0,'',1,'sent','2027-01-04 22:04:09.334127',1,0);
INSERT INTO "letter" VALUES(33,1,1,'',0,NULL,'036987755e9c9a927762dd73',NULL,NULL,NULL,'147',0,'',1,'sent','2027-01-04 22:04:09.415857',1,0);
INSERT INTO "letter" VALUES(34,1,1,'',0,NULL,'2b0488da1b4b321020af84ed',NULL,NULL,NULL,'149',0,'',1,'sent','2027-01-04 22:04:09.456342',1,0);
INSERT INTO "letter" VALUES(35,2,2,'',0,NULL,'0126fb79e198d7c6b6b49aa8',NULL,NULL,NULL,'151',0,'',1,'sent','2027-01-04 22:04:09.484050',1,0);
INSERT INTO "letter" VALUES(36,1,1,'',0,NULL,'25dd220a03604242a67afd09',NULL,NULL,NULL,'152',0,'',1,'sent','2027-01-04 22:04:09.487752',1,0);
INSERT INTO "letter" VALUES(37,1,1,'',0,NULL,'0912a58f7537ce7c92ed917f',NULL,NULL,NULL,'154',0,'',1,'sent','2027-01-04 22:04:09.514033',1,0);
INSERT INTO "letter" VALUES(38,1,1,'',0,NULL,'165c933ce8e76929ee6fc306',NULL,NULL,NULL,'156',0,'',1,'sent','2027-01-04 22:04:09.534345',1,0);
INSERT INTO "letter" VALUES(39,1,1,'',0,NULL,'f9aa5dc15369366efcde1596',NULL,NULL,NULL,'158',0,'',1,'sent','2027-01-04 22:04:09.560577',1,0);
INSERT INTO "letter" VALUES(40,1,1,'',0,NULL,'0ef7a1a5f217340c6dc8625b',NULL,NULL,NULL,'',0,'159',1,'sent','2027-01-04 22:04:09.579266',1,0);
INSERT INTO "letter" VALUES(41,1,1,'',0,NULL,'0b0773c1b3cb4cb6e1d427c9',NULL,NULL,NULL,'160',0,'',1,'sent','2027-01-04 22:04:09.580482',1,0);
INSERT INTO "letter" VALUES(42,1,1,'',0,NULL,'a6765b6380588a531c184bf1',NULL,NULL,NULL,'161',0,'',1,'sent','2027-01-04 22:04:09.621268',1,0);
INSERT INTO "letter" VALUES(43,1,1,'',0,NULL,'3cc6b11c2d192a00f8bbafdc',NULL,NULL,NULL,'163',0,'',1,'sent','2027-01-04 22:04:09.652954',1,0);
INSERT INTO "letter" VALUES(44,1,1,'',0,NULL,'5b3da6a2d9565e7aec36a93e',NULL,NULL,NULL,'163',1,'',1,'sent','2027-01-04 22:04:09.677861',1,0);
INSERT INTO "letter" VALUES(45,1,1,'',0,NULL,'eaf94da60e3f851d47170a63',NULL,NULL,NULL,'163',1,'',1,'sent','2027-01-04 22:04:09.718756',1,0);
INSERT INTO "letter" VALUES(46,1,1,'',0,NULL,'ff094efd00913c1d00836d86','approval:5',X'00634E4C71E29ACA66C5DEF11D6369F98B43327CF0DC88BC31DBFA3EEE79F277EC15645D30DFB1628DF02B12097DEE04F47BB1CE5ACCC8CBFFA56FFEFDBC63BD59ED6A2F1C8602C280D1119694340E152C3A9DD9F3922771420758A3740AA61A241C71DEA6B74D5E17C75DC9D1B2EE2E888976E7B2E47072E11BA6645BCDD8CCEFB1BF758B1D3FAA6F4EBF6D5AA244C8779ABB92D4EFC90602BA627B26EE503446E9244B82D945C3CBF7D43DA3816C14D16ADF4607236B2C185CBEDB3E30',NULL,'167',0,'',1,'sent','2027-01-04 22:04:10.504680',1,0);
INSERT INTO "letter" VALUES(47,1,1,'',0,NULL,'4c96119aadd8c53e39641b6d',NULL,NULL,46,'167',1,'',1,'sent','2027-01-04 22:04:10.553518',1,0);
INSERT INTO "letter" VALUES(48,1,1,'',0,NULL,'dad0f48916ff8108df7fc9e1',NULL,NULL,46,'167',1,'',1,'sent','2027-01-04 22:04:10.877975',1,0);
INSERT INTO "letter" VALUES(49,1,1,'',0,NULL,'a69fe3f9e7bf26473d24a779',NULL,NULL,NULL,'170',0,'',1,'sent','2027-01-04 22:04:11.000357',1,0);
INSERT INTO "letter" VALUES(50,1,1,'',0,NULL,'448f1af53604a58341876f76','approval:6',X'E232803D652779D881B397950F5F86E173E3F14C6128C30F459DF16213360AF462381091A1A441CABD8B92E1B6D0A631070F8CD5E955A393BBE8F54FD0FFEDC06C13FA25E642EB010E5ADFBDED74784C12837CDE913F1149E31258F4C6EAF841DE506873F0A55C59A3D3228CFBBC78C4A9CF29690BD42D8D854D2A8C6A750B20D47A6750A625FE6957E0BC0B17ADA66F0A9745FF22B597F9C66360508A8BE65E5B77A8BEFF08C4AE4CB6D9818C26BAF9EC22E30527C0687558E9B083981C02AB1A91DB96CE40BD297D367899922DDA8056655A5D8ADF106C2960A7DBDACA267B8900D7D45AEEA03AAA200ACD63BD49EAD05C67FF2F4036C5BD4B48470F5267E14961C14DDACB97126A40810BC8DD76D7F5CF582610AC7AC941563C258D8927BCF05BC15ED0086708B34FAF253CA7C39E7414B4595A758C6E7D37A6C366FC97CD3A9AF5D1C595AE6CFEF4C422567CBFA8B776A5632CC264E48D923557A3F91CD8A575F556EA561B7121A7A4AFBCB4A36687D1FFC0FED21E0E6F2270C8C87231EC67047114A066773AD976A730D301E83B6C8429F60FAC96E045151C260ED54EBD4768649F273EFA3E6AA901C0B7FD7234660B32F3B9B45C1A4E307EA0DA73121A44ED27FAF60F01D97A2FF24FAE9E6F4E23625416C2F0D89A6E47DB3B2F28150E1F2737EE46470FEBB5755C7B9C42667A3017D3A383B998FE224AA7E69ED654435B830F04BD936B9C2C1F732301DFAEC55550BE791414A195580A83137F28DEBFA63860FDAD830889D0273798A36ED5E3C4F3E57EE8A0189CC174F0AA6BC4464E7A0263DBB8B3CECC',NULL,'172',0,'',1,'sent','2027-01-04 22:04:11.094826',1,0);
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
INSERT INTO "link" VALUES(1,1,1,'de84f53b4599fc100e6bcc7ba23f443859be131e854f2410d84d345eaebb5f41',NULL,0,'2027-01-04 22:04:09.533994');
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
INSERT INTO "list_item" VALUES(1,'household:0',0,0,'["person:1"]','shopping','flour',0,'fd2233548ac345da29094cdf','','',NULL,NULL);
INSERT INTO "list_item" VALUES(2,'household:0',0,0,'["person:1"]','shopping','yeast',0,'fd2233548ac345da29094cdf','','',NULL,NULL);
CREATE TABLE long_result (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	action_id INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	length INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_long_result_action_id UNIQUE (action_id), 
	CONSTRAINT fk_long_result_action_id FOREIGN KEY(action_id) REFERENCES action (id)
);
INSERT INTO "long_result" VALUES(1,5,'filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler ',17500,'2027-01-04 22:04:08.121395');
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
INSERT INTO "memo" VALUES(1,'person:1',1,0,'["stage:1"]',1,1,'task_assign','flow','Alice/writer','["flow","Alice/writer"]',1,'a: Draft.','2027-01-04 22:04:08.885040');
INSERT INTO "memo" VALUES(2,'person:1',1,0,'["stage:1"]',1,1,'task_complete','Alice/writer','flow','["Alice/writer","flow"]',1,'Conclusions: drafted
Key data: none
Constraints: none','2027-01-04 22:04:08.992636');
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
INSERT INTO "modelcall" VALUES(1,1,1,1,'turn','main','device','2027-01-04 02:00:03.102805',8,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(2,1,2,2,'turn','main','device','2027-01-04 02:00:03.197267',5,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(3,1,NULL,NULL,'facts','main','device','2027-01-04 02:04:03.273465',8,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(4,2,3,3,'turn','main','device','2027-01-04 02:04:03.396074',4,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(5,1,4,4,'turn','main','device','2027-01-04 02:04:03.486393',4,100,20,0,0.0,'ok','group:3',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(6,1,5,5,'turn','main','device','2027-01-04 02:04:03.526324',4,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(7,1,5,5,'turn','main','device','2027-01-04 02:04:03.627281',4,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(8,1,NULL,NULL,'facts','main','device','2027-01-04 22:04:03.715958',4,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(9,2,NULL,NULL,'facts','main','device','2027-01-04 22:04:03.723817',7,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(10,1,NULL,NULL,'insight','main','device','2027-01-04 22:04:03.776222',15,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(11,2,NULL,NULL,'insight','main','device','2027-01-04 22:04:03.793835',16,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(12,2,6,6,'turn','main','device','2027-01-04 22:04:05.002865',4,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(13,2,7,7,'turn','main','device','2027-01-04 22:04:06.121127',4,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(14,2,NULL,NULL,'summary','main','device','2027-01-04 22:04:06.149788',7,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(15,2,8,8,'turn','main','device','2027-01-04 22:04:07.303711',4,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(16,2,NULL,NULL,'summary','main','device','2027-01-04 22:04:07.328460',6,100,20,0,0.0,'ok','person:2',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(17,1,9,9,'turn','main','device','2027-01-04 22:04:07.412170',8,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(18,1,9,9,'turn','main','device','2027-01-04 22:04:07.720692',9,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(19,1,10,10,'turn','main','device','2027-01-04 22:04:07.842984',16,100,20,0,0.0,'ok','person:1',0,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(20,1,10,10,'turn','main','device','2027-01-04 22:04:08.135950',7,100,20,0,0.0,'ok','person:1',1,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(21,1,11,11,'turn','main','device','2027-01-04 22:04:08.239250',13,100,20,0,0.0,'ok','person:1',1,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(22,1,11,11,'turn','main','device','2027-01-04 22:04:08.346622',4,100,20,0,0.0,'ok','person:1',1,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(23,1,12,12,'turn','main','device','2027-01-04 22:04:08.399510',4,100,20,0,0.0,'ok','person:1',1,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(24,1,12,12,'turn','main','device','2027-01-04 22:04:08.563141',5,100,20,0,0.0,'ok','person:1',1,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(25,1,14,13,'turn','main','device','2027-01-04 22:04:08.956829',10,100,20,0,0.0,'ok','person:1',1,0,'{}','','OpenAI, openai/scripted');
INSERT INTO "modelcall" VALUES(26,1,16,16,'turn','main','device','2027-01-04 22:04:11.067989',4,100,20,0,0.0,'ok','person:1',1,0,'{}','','OpenAI, openai/scripted');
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
INSERT INTO "person" VALUES(1,'Alice','owner','config','2027-01-04 02:00:00.722867',1,'en',0,'Asia/Shanghai',0,1,'main','','claim',NULL,'',NULL,1,'','[{"key":"05cc92a1784dbe1c59f7413c","before":{"quiet_hours":[1320,480]}}]',1);
INSERT INTO "person" VALUES(2,'Bob','member','config','2027-01-04 02:00:00.727489',1,'en',0,'Asia/Shanghai',0,2,'main','','claim',NULL,'',NULL,1,'','[]',1);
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
INSERT INTO "posting" VALUES('group:3',-34064759901322,482922966766583808,5,60);
INSERT INTO "posting" VALUES('group:3',95986698717730,482922966766583808,5,60);
INSERT INTO "posting" VALUES('group:3',123857041135794,482922966766583808,5,60);
INSERT INTO "posting" VALUES('person:1',-135780228250891,482942295461593600,16,58);
INSERT INTO "posting" VALUES('person:1',-126313605282031,482942295461593088,14,72);
INSERT INTO "posting" VALUES('person:1',-126313605282031,482942295461593344,15,72);
INSERT INTO "posting" VALUES('person:1',-126202608211991,482922902342074369,1,61);
INSERT INTO "posting" VALUES('person:1',-126202608211991,482922902342074624,3,75);
INSERT INTO "posting" VALUES('person:1',-120426784410260,482942295461593344,15,57);
INSERT INTO "posting" VALUES('person:1',-100595678850106,482942295461593600,16,73);
INSERT INTO "posting" VALUES('person:1',-99635401968225,482942295193157632,12,73);
INSERT INTO "posting" VALUES('person:1',-76857779934820,482922902342074369,1,61);
INSERT INTO "posting" VALUES('person:1',-76857779934820,482922902342074624,3,75);
INSERT INTO "posting" VALUES('person:1',-57220893305310,482942295461593600,16,58);
INSERT INTO "posting" VALUES('person:1',-50153059633698,482942295193157632,12,58);
INSERT INTO "posting" VALUES('person:1',-48637684468977,482942295461593344,15,57);
INSERT INTO "posting" VALUES('person:1',-45222428221035,482942295461593088,14,56);
INSERT INTO "posting" VALUES('person:1',-39980823382072,482942295461593088,14,84);
INSERT INTO "posting" VALUES('person:1',-37656069854382,482942295461593088,14,56);
INSERT INTO "posting" VALUES('person:1',-24993564943402,482942295461593088,14,72);
INSERT INTO "posting" VALUES('person:1',-22281322827768,482942295461593600,16,58);
INSERT INTO "posting" VALUES('person:1',-21729107950971,482922966766583808,6,60);
INSERT INTO "posting" VALUES('person:1',-3351272220861,482942295461593600,16,73);
INSERT INTO "posting" VALUES('person:1',5821475193789,482942295461593344,15,84);
INSERT INTO "posting" VALUES('person:1',20628638424621,482942295730028544,17,61);
INSERT INTO "posting" VALUES('person:1',22231189823155,482942295461593344,15,80);
INSERT INTO "posting" VALUES('person:1',36299014709412,482922966766583808,6,60);
INSERT INTO "posting" VALUES('person:1',40790384157576,482942295461593088,14,80);
INSERT INTO "posting" VALUES('person:1',48255609913004,482942295193157632,12,58);
INSERT INTO "posting" VALUES('person:1',54044453696702,482942295193157632,12,73);
INSERT INTO "posting" VALUES('person:1',79254852489507,482942295193157632,12,58);
INSERT INTO "posting" VALUES('person:1',84218649544462,482942295461593344,15,57);
INSERT INTO "posting" VALUES('person:1',95404764258514,482922966766583808,6,60);
INSERT INTO "posting" VALUES('person:1',97844413046114,482942295461593600,16,73);
INSERT INTO "posting" VALUES('person:1',108342719065178,482922966766583808,6,60);
INSERT INTO "posting" VALUES('person:1',122601002912531,482942295461593600,16,58);
INSERT INTO "posting" VALUES('person:1',122601002912531,482942295730028544,17,61);
INSERT INTO "posting" VALUES('person:1',128809842118377,482942295193157632,12,73);
INSERT INTO "posting" VALUES('person:1/documents',-90031340848628,482942295461593088,13,60);
INSERT INTO "posting" VALUES('person:1/documents',-26234589279317,482942295461593088,13,60);
INSERT INTO "posting" VALUES('person:1/documents',9939779317211,482942295461593088,13,60);
INSERT INTO "posting" VALUES('person:2',-134431458826644,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',-111639945961333,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',-99635401968225,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',-95445242540940,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',-66849862979967,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',-53053084931411,482942294387851264,4,98);
INSERT INTO "posting" VALUES('person:2',-53053084931411,482942294387851265,4,98);
INSERT INTO "posting" VALUES('person:2',-53053084931411,482942294387851266,4,98);
INSERT INTO "posting" VALUES('person:2',-43474369059844,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',-25764063841399,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',-24305872155783,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',-22281322827768,482942294387851265,4,8);
INSERT INTO "posting" VALUES('person:2',-6508175794423,482942294387851264,4,8);
INSERT INTO "posting" VALUES('person:2',-2958617119949,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',2088612421486,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',5378010965929,482942294387851266,4,8);
INSERT INTO "posting" VALUES('person:2',8303413518684,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',11869020858495,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',19039177107280,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',28490760094750,482942294387851264,4,98);
INSERT INTO "posting" VALUES('person:2',28490760094750,482942294387851265,4,98);
INSERT INTO "posting" VALUES('person:2',28490760094750,482942294387851266,4,98);
INSERT INTO "posting" VALUES('person:2',42047447288857,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',44327178913756,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',44792387219056,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',56790431963018,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',112545789068729,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',136804867679327,482922966766584064,8,57);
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
INSERT INTO "schedule" VALUES(1,'person:1',0,0,'[]',1,1,'',0,'1b1375e4ac618df2e6713950','water the fern','{}','{}','','Asia/Shanghai','2027-01-06 22:04:10.949883','active',NULL,0,0,NULL,'[]','{}',NULL,'');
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
INSERT INTO "skill" VALUES(1,'person:1',0,0,'["step:27"]','weekly-report','Write the team''s status update. 写周报。','{"SKILL.md":"---\nname: weekly-report\ndescription: Write the team''s status update. 写周报。\n---\n\nOpen with the three biggest wins.\n"}','reports/SKILL.md','7fe1c294e1255cabd4ea063c92fb5a122ebdca13edda3fb8e4fff7232bd4e499','{}','0715cdf3e3384c7400599e5b','',NULL);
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
INSERT INTO "stage" VALUES(1,'person:1',1,0,'["task:1","step:31","step:32"]',1,NULL,'a','work','{"prompt":{"en":"Draft."},"role":"writer","skills":[],"data":[],"needs":[],"outputs":{},"deadline":null,"settle":"vote","ask":"","draft":true,"approve":""}','done',1,'writer','','["flow","Alice/writer"]',NULL,14,NULL,'[]',0,'{"parts":{"Conclusions":"drafted","Key data":"none","Constraints":"none"},"outputs":{},"sources":[],"gaps":[]}','2027-01-04 22:04:08.846870','2027-01-04 22:04:08.880737',NULL);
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
INSERT INTO "step" VALUES(1,'person:1',0,0,'[]',1,0,'(forgotten)','','100','[]','[]','[]','[]','{}','2027-01-04 02:00:02.999033');
INSERT INTO "step" VALUES(2,'person:1',0,0,'["step:1"]',1,1,'(forgotten)','','','[]','[]','[]','[]','{}','2027-01-04 02:00:03.119835');
INSERT INTO "step" VALUES(3,'person:1',0,0,'[]',2,0,'I live in Porto','','104','[]','[]','[]','[]','{}','2027-01-04 02:00:03.181863');
INSERT INTO "step" VALUES(4,'person:1',0,0,'["step:3"]',2,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:00:03.204184');
INSERT INTO "step" VALUES(5,'person:2',0,0,'[]',3,0,'我的储物柜是 4417 号','','106','[]','[]','[]','[]','{}','2027-01-04 02:04:03.322932');
INSERT INTO "step" VALUES(6,'person:2',0,0,'["step:5"]',3,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:04:03.402135');
INSERT INTO "step" VALUES(7,'group:3',0,0,'["person:1"]',4,0,'the printer needs toner','','108','[]','[]','[]','[]','{}','2027-01-04 02:04:03.459382');
INSERT INTO "step" VALUES(8,'group:3',0,0,'["step:7"]',4,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:04:03.492522');
INSERT INTO "step" VALUES(9,'person:1',0,0,'[]',5,0,'see to it','','110','[]','[]','[]','[]','{}','2027-01-04 02:04:03.512622');
INSERT INTO "step" VALUES(10,'person:1',0,0,'["step:9"]',5,1,'','','','[]','[]','[]','[{"id":"call_1","name":"remember","arguments":{"text":"The dog is called Rex"},"fault":"","replay":{}},{"id":"call_2","name":"keep_lesson","arguments":{"text":"Be brief","about":"x"},"fault":"","replay":{}}]','{}','2027-01-04 02:04:03.532347');
INSERT INTO "step" VALUES(11,'person:1',0,0,'["step:9","step:10","action:2","action:3"]',5,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:04:03.633880');
INSERT INTO "step" VALUES(12,'person:2',0,0,'[]',6,0,'0 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat','','112','[]','[]','[]','[]','{}','2027-01-04 22:04:04.881587');
INSERT INTO "step" VALUES(13,'person:2',0,0,'["step:12"]',6,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.009015');
INSERT INTO "step" VALUES(14,'person:2',0,0,'[]',7,0,'1 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat','','114','[]','[]','[]','[]','{}','2027-01-04 22:04:06.033899');
INSERT INTO "step" VALUES(15,'person:2',0,0,'["step:14"]',7,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:06.127563');
INSERT INTO "step" VALUES(16,'person:2',0,0,'[]',8,0,'2 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat','','116','[]','[]','[]','[]','{}','2027-01-04 22:04:07.185676');
INSERT INTO "step" VALUES(17,'person:2',0,0,'["step:16","episode:15"]',8,1,'ok','','','[]','[]','[{"sources":["episode:15"],"why":["words"]}]','[]','{}','2027-01-04 22:04:07.309736');
INSERT INTO "step" VALUES(18,'person:1',0,0,'[]',9,0,'see to it','','118','[]','[]','[]','[]','{}','2027-01-04 22:04:07.377735');
INSERT INTO "step" VALUES(19,'person:1',0,0,'["step:18"]',9,1,'','','','[]','[]','[]','[{"id":"call_3","name":"write_file","arguments":{"path":"notes/a.txt","content":"The boiler was serviced in May.","append":true},"fault":"","replay":{}}]','{}','2027-01-04 22:04:07.423544');
INSERT INTO "step" VALUES(20,'person:1',0,0,'["step:18","step:19","action:4"]',9,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:07.736782');
INSERT INTO "step" VALUES(21,'person:1',0,0,'[]',10,0,'see to it','','122','[]','[]','[]','[]','{}','2027-01-04 22:04:07.797847');
INSERT INTO "step" VALUES(22,'person:1',0,0,'["step:21"]',10,1,'','','','[]','[]','[]','[{"id":"call_4","name":"read_file","arguments":{"path":"long.txt"},"fault":"","replay":{}}]','{}','2027-01-04 22:04:07.865829');
INSERT INTO "step" VALUES(23,'person:1',1,0,'["step:21","step:22","action:5"]',10,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:08.147268');
INSERT INTO "step" VALUES(24,'person:1',0,0,'[]',11,0,'see to it','','125','[]','[]','[]','[]','{}','2027-01-04 22:04:08.199476');
INSERT INTO "step" VALUES(25,'person:1',1,0,'["step:24"]',11,1,'','','','[]','[]','[]','[{"id":"call_5","name":"search_documents","arguments":{"query":"boiler"},"fault":"","replay":{}}]','{}','2027-01-04 22:04:08.259257');
INSERT INTO "step" VALUES(26,'person:1',1,0,'["step:24","step:25","action:6"]',11,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:08.353194');
INSERT INTO "step" VALUES(27,'person:1',0,0,'[]',12,0,'see to it','','127','[]','[]','[]','[]','{}','2027-01-04 22:04:08.382154');
INSERT INTO "step" VALUES(28,'person:1',1,0,'["step:27"]',12,1,'','','','[]','[]','[]','[{"id":"call_6","name":"add_skill","arguments":{"path":"reports"},"fault":"","replay":{}}]','{}','2027-01-04 22:04:08.406084');
INSERT INTO "step" VALUES(29,'person:1',1,0,'["step:27","step:28","action:7"]',12,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:08.570149');
INSERT INTO "step" VALUES(30,'person:1',1,0,'["task:1"]',13,0,'/run flow','','','[]','[]','[]','[]','{}','2027-01-04 22:04:08.843938');
INSERT INTO "step" VALUES(31,'person:1',1,0,'["stage:1"]',14,0,'Draft.','[flow gives you this work. Your answer goes back there, not to the person.]
Answer under exactly these headings, in this order. Later stages see only the first three.
Conclusions: the gist, in a few sentences
Key data: the figures, names and sources that others need
Constraints: what is uncertain, or must be respected
Full text: the whole work','','[]','[]','[]','[]','{}','2027-01-04 22:04:08.889362');
INSERT INTO "step" VALUES(32,'person:1',1,0,'["step:31"]',14,1,'Conclusions: drafted
Key data: none
Constraints: none
Full text: drafted','','','[]','[]','[]','[]','{}','2027-01-04 22:04:08.973125');
INSERT INTO "step" VALUES(33,'person:1',1,0,'["stage:1"]',15,1,'Task 1 · flow
drafted','','','[]','[]','[]','[]','{}','2027-01-04 22:04:09.001925');
INSERT INTO "step" VALUES(34,'person:1',0,0,'[]',16,0,'see to it','','171','[]','[]','[]','[]','{}','2027-01-04 22:04:11.020594');
INSERT INTO "step" VALUES(35,'person:1',1,0,'["step:34"]',16,1,'','','','[]','[]','[]','[{"id":"call_7","name":"write_file","arguments":{"path":"waiting.txt","content":"approved after the upgrade","append":true},"fault":"","replay":{}}]','{}','2027-01-04 22:04:11.074191');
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
INSERT INTO "synced" VALUES(1,'e75b5c24054d29cc98c760c0','episode:1','',0,'forgotten');
INSERT INTO "synced" VALUES(2,'de1c7c898123eaecf315b7dc','episode:2','',0,'forgotten');
INSERT INTO "synced" VALUES(3,'108f31dbf10f9a97b4955eb3','episode:3','a7cd9ad59357f199f64e6c6270ea8428',0,'kept');
INSERT INTO "synced" VALUES(4,'f37c95608efb4cac5ff7387c','episode:4','fb1cae27bba3d93f4a1f56eb8c66c0cd',0,'kept');
INSERT INTO "synced" VALUES(5,'57e153f5e40f517460f209ba','episode:10','05e05a7df7d4431573aa70d09f9a1f61',0,'kept');
INSERT INTO "synced" VALUES(6,'7d370230ab2e12beee2b884b','episode:12','e1d2e988bb55e0b37d3a01d74e61cb94',0,'kept');
INSERT INTO "synced" VALUES(7,'e5da5c16e26cad23022e414c','episode:13','',0,'forgotten');
INSERT INTO "synced" VALUES(8,'ec69f9b4d952436e40beda57','episode:21','52dd2706898f6c3aff84fa7c64711123',0,'kept');
INSERT INTO "synced" VALUES(9,'8c67a5ee412de20f10f3b8ac','episode:22','34d8f5e106f7cc5d752b06e2a47981d1',0,'kept');
INSERT INTO "synced" VALUES(10,'d76e8c8f6214d988abeb73eb','episode:23','18f882347734929bf7a42bef51b0f2e4',0,'kept');
INSERT INTO "synced" VALUES(11,'729989d4b5274d0f65b5236d','episode:24','3d1cd1fc4aa16329be3ea106617e7b71',0,'kept');
INSERT INTO "synced" VALUES(12,'dc40c906b65e79eb4f565350','episode:25','9e96e9a9c45f59984734bbadcb5a6ffd',0,'kept');
INSERT INTO "synced" VALUES(13,'dc71014a743774c59b5262fd','episode:26','eda93748ec0a28239ad3e33bb85b8dde',0,'kept');
INSERT INTO "synced" VALUES(14,'67cbb806e1e56b43d6c1c352','episode:28','066bf4c4e8d28614ec08732bafa6f996',0,'kept');
INSERT INTO "synced" VALUES(15,'b9ae6de011947108297371f8','episode:29','ce2c100baf7362332686ff466f5b28e5',0,'kept');
INSERT INTO "synced" VALUES(16,'9b5310819c28380b82d0ff02','episode:30','23c3cc7d3308b6da7cb5615fb427a09e',0,'kept');
INSERT INTO "synced" VALUES(17,'e73994e5334d61b62b5da9ed','episode:31','ed336472c6fc16d35ea0fe4737524a11',0,'kept');
INSERT INTO "synced" VALUES(18,'eb3a6c3ec4db3bb02807489d','episode:32','e07a5e46bc203ae5c7d4938fdf503583',0,'kept');
INSERT INTO "synced" VALUES(19,'9e700ed51740cbf45935c722','episode:33','cd38fbb523b8b0c0a026a6c63bf4f67d',0,'kept');
INSERT INTO "synced" VALUES(20,'2bbcdc5b5d2e9b777ca62af2','episode:34','e93b2ff12806996c57782032a204d55b',0,'kept');
INSERT INTO "synced" VALUES(21,'93d749abb59bc070326efd18','episode:11','98e5ccd83b7b5a001d678a7c909dc605',0,'kept');
INSERT INTO "synced" VALUES(22,'dfedcc614908f858054aca3e','fact:1','c945dc76376472ce2068d77c0af072f8',0,'kept');
INSERT INTO "synced" VALUES(23,'c2e31fc8159c2ee111b18dd7','lesson:1','c3a48113f98b25fd9c23d6cfd8bbefc0',0,'kept');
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
INSERT INTO "task" VALUES(1,'person:1',1,0,'[]',1,1,'',0,13,'6b066eaaaea3247a4dc955a3','flow','flow','{}','claim','done',0,NULL,'2027-01-04 22:04:08.841073','2027-01-04 22:04:08.994605');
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
INSERT INTO "tombstone" VALUES(1,1,'dbfc4fdff5872eb789af9549','["action:20","episode:13","episode:2","episode:1","step:2","step:1"]',1,'2027-01-04 22:04:10.761108',0,0);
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
INSERT INTO "turn" VALUES(1,1,0,0,'message',NULL,NULL,'done',2,0,'2027-01-04 02:00:02.996638','null',NULL,'','',0,0,'2027-01-04 02:00:03.042286','','2027-01-04 02:00:02.996664','2027-01-04 02:00:03.121633',0,'');
INSERT INTO "turn" VALUES(2,1,1,0,'message',NULL,NULL,'done',1,0,'2027-01-04 02:00:03.181438','null',NULL,'','',0,0,'2027-01-04 02:00:03.186201','','2027-01-04 02:00:03.181462','2027-01-04 02:00:03.204983',0,'');
INSERT INTO "turn" VALUES(3,2,0,1,'message',NULL,NULL,'done',1,0,'2027-01-04 02:04:03.322557','null',NULL,'','',0,0,'2027-01-04 02:04:03.344002','','2027-01-04 02:04:03.322583','2027-01-04 02:04:03.402931',0,'');
INSERT INTO "turn" VALUES(4,3,0,0,'message',NULL,NULL,'done',1,0,'2027-01-04 02:04:03.458919','null',NULL,'','',0,0,'2027-01-04 02:04:03.464143','','2027-01-04 02:04:03.458947','2027-01-04 02:04:03.493335',0,'');
INSERT INTO "turn" VALUES(5,1,1,0,'message',NULL,NULL,'done',1,0,'2027-01-04 02:04:03.512203','null',NULL,'','',0,0,'2027-01-04 02:04:03.516517','','2027-01-04 02:04:03.512223','2027-01-04 02:04:03.637828',0,'');
INSERT INTO "turn" VALUES(6,2,0,1,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:04.881161','null',NULL,'','',0,0,'2027-01-04 22:04:04.904636','','2027-01-04 22:04:04.881186','2027-01-04 22:04:05.011099',0,'');
INSERT INTO "turn" VALUES(7,2,0,1,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:06.033458','null',NULL,'','',0,0,'2027-01-04 22:04:06.064649','','2027-01-04 22:04:06.033497','2027-01-04 22:04:06.129595',0,'');
INSERT INTO "turn" VALUES(8,2,0,0,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:07.185240','null',NULL,'','',0,0,'2027-01-04 22:04:07.212857','','2027-01-04 22:04:07.185266','2027-01-04 22:04:07.313383',0,'');
INSERT INTO "turn" VALUES(9,1,1,0,'message',NULL,NULL,'done',2,0,'2027-01-04 22:04:07.377314','null',NULL,'','',0,0,'2027-01-04 22:04:07.683582','','2027-01-04 22:04:07.377362','2027-01-04 22:04:07.744304',0,'');
INSERT INTO "turn" VALUES(10,1,1,0,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:07.797422','null',NULL,'','',0,0,'2027-01-04 22:04:07.808871','','2027-01-04 22:04:07.797448','2027-01-04 22:04:08.151767',0,'');
INSERT INTO "turn" VALUES(11,1,1,0,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:08.199046','null',NULL,'','',0,0,'2027-01-04 22:04:08.209120','','2027-01-04 22:04:08.199074','2027-01-04 22:04:08.355277',0,'');
INSERT INTO "turn" VALUES(12,1,1,0,'message',NULL,NULL,'done',2,0,'2027-01-04 22:04:08.381774','null',NULL,'','',0,0,'2027-01-04 22:04:08.545517','','2027-01-04 22:04:08.381797','2027-01-04 22:04:08.572257',0,'');
INSERT INTO "turn" VALUES(13,4,0,0,'workflow',NULL,NULL,'done',0,0,'2027-01-04 22:04:08.840420','null',NULL,'','',0,0,NULL,'','2027-01-04 22:04:08.840453','2027-01-04 22:04:08.994701',0,'');
INSERT INTO "turn" VALUES(14,5,0,0,'task',13,13,'done',1,0,'2027-01-04 22:04:08.888669','null',NULL,'','',0,0,'2027-01-04 22:04:08.927827','','2027-01-04 22:04:08.888691','2027-01-04 22:04:08.973542',0,'');
INSERT INTO "turn" VALUES(15,1,2,0,'report',NULL,NULL,'done',0,0,'2027-01-04 22:04:09.001159','null',NULL,'','',0,0,NULL,'','2027-01-04 22:04:09.001178','2027-01-04 22:04:09.001523',0,'');
INSERT INTO "turn" VALUES(16,1,2,0,'message',NULL,NULL,'waiting',1,0,'2027-01-04 22:04:11.020055','null',NULL,'','',0,0,'2027-01-04 22:04:11.025397','','2027-01-04 22:04:11.020079',NULL,0,'');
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
CREATE INDEX ix_action_approval_id ON action (approval_id);
CREATE INDEX ix_action_batch ON action (batch);
CREATE INDEX ix_action_person_id ON action (person_id);
CREATE INDEX ix_action_turn_id ON action (turn_id);
CREATE INDEX ix_action_state ON action (state);
CREATE INDEX ix_approval_waiting ON approval (is_open, expires);
CREATE INDEX ix_approval_person_id ON approval (person_id);
CREATE INDEX ix_connection_name ON connection (name);
CREATE INDEX ix_conversation_person_id ON conversation (person_id);
CREATE INDEX ix_grants_person_id ON grants (person_id);
CREATE INDEX ix_letter_person_id ON letter (person_id);
CREATE INDEX ix_letter_revises ON letter (revises);
CREATE INDEX ix_letter_waiting ON letter (stage, chat_id);
CREATE INDEX ix_letter_about ON letter (about);
CREATE INDEX ix_modelcall_turn_id ON modelcall (turn_id);
CREATE INDEX ix_modelcall_person_id_at ON modelcall (person_id, at);
CREATE INDEX ix_modelcall_root_id ON modelcall (root_id);
CREATE INDEX ix_schedule_nudge_at ON schedule (nudge_at);
CREATE INDEX ix_schedule_person_id ON schedule (person_id);
CREATE INDEX ix_schedule_due ON schedule (status, due);
CREATE INDEX ix_link_digest ON link (digest);
CREATE INDEX ix_long_result_at ON long_result (at);
CREATE INDEX ix_turn_live ON turn (phase, conversation_id);
CREATE INDEX ix_turn_job ON turn (job);
CREATE INDEX ix_turn_conversation_id_era_folded ON turn (conversation_id, era, folded);
CREATE INDEX ix_turn_root_id ON turn (root_id);
CREATE INDEX ix_step_turn_id ON step (turn_id);
CREATE INDEX ix_episode_scope_at ON episode (scope, at);
CREATE INDEX ix_episode_scope_thread_at ON episode (scope, thread, at);
CREATE INDEX ix_embedding_scope ON embedding (scope);
CREATE INDEX ix_fact_scope_node ON fact (scope, node);
CREATE INDEX ix_fact_scope_hold_priority ON fact (scope, hold, priority);
CREATE INDEX ix_chore_due ON chore (due);
CREATE INDEX ix_lesson_scope_use ON lesson (scope, use);
CREATE INDEX ix_task_course_chat_id ON task (course, chat_id);
CREATE INDEX ix_task_person_id ON task (person_id);
CREATE INDEX ix_memo_task_id ON memo (task_id);
CREATE INDEX ix_stage_progress_person_id ON stage (progress, person_id);
CREATE INDEX ix_stage_turn_id ON stage (turn_id);
CREATE INDEX ix_stage_task_id ON stage (task_id);
CREATE INDEX ix_stage_person_id ON stage (person_id);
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
